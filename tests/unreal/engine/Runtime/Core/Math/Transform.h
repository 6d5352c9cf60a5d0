#pragma once

#include "Math/Vector.h"

// Seen in: Cesium
namespace EAxis
{
enum Type
{
	None,
	X,
	Y,
	Z
};
}
struct FQuat;

// Seen in: Cesium, VibeUE. Axes as in Epic API 5.2, TRotator.
struct FRotator
{
	double Pitch = NAN, Yaw = NAN, Roll = NAN;
	static const FRotator ZeroRotator;
	FRotator() = default;
	constexpr FRotator(double InPitch, double InYaw, double InRoll) : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}
	FQuat Quaternion() const;
	FVector Vector() const;
	FVector RotateVector(const FVector& V) const;
	bool IsNearlyZero(double Tolerance = UE_KINDA_SMALL_NUMBER) const { return FVector(Pitch, Yaw, Roll).IsNearlyZero(Tolerance); }
};
inline const FRotator FRotator::ZeroRotator(0, 0, 0);

// Seen in: Cesium
struct FQuat
{
	double X = NAN, Y = NAN, Z = NAN, W = NAN;
	static const FQuat Identity;
	FQuat() = default;
	constexpr FQuat(double InX, double InY, double InZ, double InW) : X(InX), Y(InY), Z(InZ), W(InW) {}
	explicit FQuat(const FRotator& Rotator) : FQuat(Rotator.Quaternion()) {}
	FQuat(const FVector& Axis, double Radians);
	FQuat operator*(const FQuat& Q) const;
	static FQuat FindBetweenNormals(const FVector& A, const FVector& B)
	{
		const FVector Axis = FVector::CrossProduct(A, B);
		return FQuat(Axis.GetSafeNormal(), std::atan2(Axis.Size(), FVector::DotProduct(A, B)));
	}
	FQuat Inverse() const { return {-X, -Y, -Z, W}; }
	FVector RotateVector(const FVector& V) const;
	FVector UnrotateVector(const FVector& V) const { return Inverse().RotateVector(V); }
	FVector GetForwardVector() const { return RotateVector({1, 0, 0}); }
	FVector GetRightVector() const { return RotateVector({0, 1, 0}); }
	FVector GetUpVector() const { return RotateVector({0, 0, 1}); }
	FVector GetAxisX() const { return GetForwardVector(); }
	FVector GetAxisY() const { return GetRightVector(); }
	FVector GetAxisZ() const { return GetUpVector(); }
	FRotator Rotator() const;
};
inline const FQuat FQuat::Identity(0, 0, 0, 1);

// Seen in: Cesium. M[row][column], with row vectors.
struct FMatrix
{
	double M[4][4];
	static const FMatrix Identity;
	FMatrix operator*(const FMatrix& Other) const;
	FVector4 TransformFVector4(const FVector4& V) const;
	FVector GetScaledAxis(EAxis::Type Axis) const { return {M[Axis - 1][0], M[Axis - 1][1], M[Axis - 1][2]}; }
};
inline const FMatrix FMatrix::Identity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

// Seen in: Cesium
struct FRotationMatrix : FMatrix
{
	FRotationMatrix(const FRotator& Rotator);
};

// Seen in: Cesium, VibeUE, LandscapeCombinator
struct FTransform
{
	static const FTransform Identity;
	FTransform() = default;
	explicit FTransform(const FVector& InLocation) : Location(InLocation) {}
	FTransform(const FQuat& InRotation, const FVector& InLocation, const FVector& InScale = FVector(1.0))
		: Rotation(InRotation), Location(InLocation), Scale(InScale)
	{
	}
	FTransform(const FRotator& InRotation, const FVector& InLocation, const FVector& InScale = FVector(1.0))
		: FTransform(InRotation.Quaternion(), InLocation, InScale)
	{
	}
	FVector GetLocation() const { return Location; }
	FVector GetTranslation() const { return Location; }
	FQuat GetRotation() const { return Rotation; }
	FRotator Rotator() const { return Rotation.Rotator(); }
	FVector GetScale3D() const { return Scale; }
	void SetLocation(const FVector& Value) { Location = Value; }
	void SetRotation(const FQuat& Value) { Rotation = Value; }
	void SetScale3D(const FVector& Value) { Scale = Value; }
	FVector TransformVectorNoScale(const FVector& V) const { return Rotation.RotateVector(V); }
	FVector TransformVector(const FVector& V) const { return Rotation.RotateVector(V * Scale); }
	FVector TransformPosition(const FVector& V) const { return TransformVector(V) + Location; }
	FVector InverseTransformVectorNoScale(const FVector& V) const { return Rotation.UnrotateVector(V); }
	FVector InverseTransformVector(const FVector& V) const { return Rotation.UnrotateVector(V) / Scale; }
	FVector InverseTransformPosition(const FVector& V) const { return InverseTransformVector(V - Location); }
	/** This one first, then the other. */
	FTransform operator*(const FTransform& Other) const { return {Other.Rotation * Rotation, Other.TransformPosition(Location), Scale * Other.Scale}; }
	FTransform GetRelativeTransform(const FTransform& Other) const
	{
		return {Other.Rotation.Inverse() * Rotation, Other.InverseTransformPosition(Location), Scale / Other.Scale};
	}
	FMatrix ToMatrixWithScale() const;

private:
	FQuat Rotation{0, 0, 0, 1};
	FVector Location{0, 0, 0};
	FVector Scale{1, 1, 1};
};
inline const FTransform FTransform::Identity;
