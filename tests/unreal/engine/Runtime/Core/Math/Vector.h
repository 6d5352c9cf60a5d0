#pragma once

#include "Containers/UnrealString.h"
#include "Math/UnrealMathUtility.h"

struct FRotator;

namespace UE::Math
{
template <class T>
struct TVector;

// Seen in: Cesium, RealtimeMesh, LandscapeCombinator. The engine's default constructors leave garbage; these leave NaN.
template <class T>
struct TVector2
{
	T X = T(NAN), Y = T(NAN);
	static const TVector2 ZeroVector, UnitVector;
	TVector2() = default;
	constexpr TVector2(T InX, T InY) : X(InX), Y(InY) {}
	explicit TVector2(T Both) : X(Both), Y(Both) {}
	explicit TVector2(const TVector<T>& V) : X(V.X), Y(V.Y) {}
	template <class U>
	explicit TVector2(const TVector2<U>& V) : X(T(V.X)), Y(T(V.Y))
	{
	}
	TVector2 operator+(const TVector2& V) const { return {X + V.X, Y + V.Y}; }
	TVector2 operator-(const TVector2& V) const { return {X - V.X, Y - V.Y}; }
	TVector2 operator*(const TVector2& V) const { return {X * V.X, Y * V.Y}; }
	TVector2 operator/(const TVector2& V) const { return {X / V.X, Y / V.Y}; }
	TVector2 operator*(T Scale) const { return {X * Scale, Y * Scale}; }
	TVector2 operator/(T Scale) const { return {X / Scale, Y / Scale}; }
	TVector2 operator-() const { return {-X, -Y}; }
	TVector2& operator+=(const TVector2& V) { return *this = *this + V; }
	bool operator==(const TVector2&) const = default;
	T SizeSquared() const { return X * X + Y * Y; }
	T Size() const { return std::sqrt(SizeSquared()); }
	bool Equals(const TVector2& V, T Tolerance = UE_KINDA_SMALL_NUMBER) const { return FMath::Abs(X - V.X) <= Tolerance && FMath::Abs(Y - V.Y) <= Tolerance; }
	static T Distance(const TVector2& A, const TVector2& B) { return (A - B).Size(); }
	static T DistSquared(const TVector2& A, const TVector2& B) { return (A - B).SizeSquared(); }
};
template <class T>
const TVector2<T> TVector2<T>::ZeroVector(0, 0);
template <class T>
const TVector2<T> TVector2<T>::UnitVector(1, 1);

// Seen in: Cesium, RealtimeMesh, VibeUE
template <class T>
struct TVector
{
	T X = T(NAN), Y = T(NAN), Z = T(NAN);
	static const TVector ZeroVector, OneVector, UpVector, ForwardVector, RightVector;
	TVector() = default;
	constexpr TVector(T InX, T InY, T InZ) : X(InX), Y(InY), Z(InZ) {}
	explicit TVector(T All) : X(All), Y(All), Z(All) {}
	explicit TVector(const TVector2<T>& V, T InZ) : X(V.X), Y(V.Y), Z(InZ) {}
	template <class U>
	explicit TVector(const TVector<U>& V) : X(T(V.X)), Y(T(V.Y)), Z(T(V.Z))
	{
	}
	TVector operator+(const TVector& V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
	TVector operator-(const TVector& V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
	TVector operator*(const TVector& V) const { return {X * V.X, Y * V.Y, Z * V.Z}; }
	TVector operator/(const TVector& V) const { return {X / V.X, Y / V.Y, Z / V.Z}; }
	TVector operator*(T Scale) const { return {X * Scale, Y * Scale, Z * Scale}; }
	TVector operator/(T Scale) const { return {X / Scale, Y / Scale, Z / Scale}; }
	friend TVector operator*(T Scale, const TVector& V) { return V * Scale; }
	TVector operator-() const { return {-X, -Y, -Z}; }
	TVector& operator+=(const TVector& V) { return *this = *this + V; }
	TVector& operator-=(const TVector& V) { return *this = *this - V; }
	TVector& operator*=(T Scale) { return *this = *this * Scale; }
	bool operator==(const TVector&) const = default;
	T SizeSquared() const { return DotProduct(*this, *this); }
	T Size() const { return std::sqrt(SizeSquared()); }
	T Size2D() const { return std::sqrt(X * X + Y * Y); }
	T GetMax() const { return std::max({X, Y, Z}); }
	TVector GetAbs() const { return {std::abs(X), std::abs(Y), std::abs(Z)}; }
	TVector GetSafeNormal() const { return SizeSquared() > UE_SMALL_NUMBER ? *this / Size() : TVector(0, 0, 0); }
	template <class R = FRotator>
	R Rotation() const
	{
		return {FMath::RadiansToDegrees(std::atan2(Z, Size2D())), FMath::RadiansToDegrees(std::atan2(Y, X)), 0};
	}
	bool ContainsNaN() const { return !std::isfinite(X + Y + Z); }
	bool IsNearlyZero(T Tolerance = UE_KINDA_SMALL_NUMBER) const { return Equals({0, 0, 0}, Tolerance); }
	bool Equals(const TVector& V, T Tolerance = UE_KINDA_SMALL_NUMBER) const
	{
		return !(*this - V).ContainsNaN() && (*this - V).GetAbs().GetMax() <= Tolerance;
	}
	FString ToString() const { return FString::Printf(u"X=%.3f Y=%.3f Z=%.3f", X, Y, Z); }
	static T DotProduct(const TVector& A, const TVector& B) { return A.X * B.X + A.Y * B.Y + A.Z * B.Z; }
	static TVector CrossProduct(const TVector& A, const TVector& B) { return {A.Y * B.Z - A.Z * B.Y, A.Z * B.X - A.X * B.Z, A.X * B.Y - A.Y * B.X}; }
	static T Dist(const TVector& A, const TVector& B) { return (A - B).Size(); }
	static T Dist2D(const TVector& A, const TVector& B) { return (A - B).Size2D(); }
	static T DistSquared(const TVector& A, const TVector& B) { return (A - B).SizeSquared(); }
};
template <class T>
const TVector<T> TVector<T>::ZeroVector(0, 0, 0);
template <class T>
const TVector<T> TVector<T>::OneVector(1, 1, 1);
template <class T>
const TVector<T> TVector<T>::UpVector(0, 0, 1);
template <class T>
const TVector<T> TVector<T>::ForwardVector(1, 0, 0);
template <class T>
const TVector<T> TVector<T>::RightVector(0, 1, 0);

// Seen in: Cesium
template <class T>
struct TVector4
{
	T X, Y, Z, W;
	explicit TVector4(T InX = 0, T InY = 0, T InZ = 0, T InW = 1) : X(InX), Y(InY), Z(InZ), W(InW) {}
	TVector4(const TVector<T>& V, T InW) : X(V.X), Y(V.Y), Z(V.Z), W(InW) {}
};
}
using FVector = UE::Math::TVector<double>;
using FVector3d = FVector;
using FVector3f = UE::Math::TVector<float>;
using FVector2D = UE::Math::TVector2<double>;
using FVector2f = UE::Math::TVector2<float>;
using FVector4 = UE::Math::TVector4<double>;
using FVector4f = UE::Math::TVector4<float>;

// Seen in: Cesium, VibeUE
struct FIntPoint
{
	int32 X = MAX_int32, Y = MAX_int32;
	static const FIntPoint ZeroValue;
	FIntPoint() = default;
	constexpr FIntPoint(int32 InX, int32 InY) : X(InX), Y(InY) {}
	FIntPoint operator+(const FIntPoint& P) const { return {X + P.X, Y + P.Y}; }
	FIntPoint operator-(const FIntPoint& P) const { return {X - P.X, Y - P.Y}; }
	bool operator==(const FIntPoint&) const = default;
	friend uint32 GetTypeHash(const FIntPoint& P) { return HashCombine(uint32(P.X), uint32(P.Y)); }
};
inline const FIntPoint FIntPoint::ZeroValue(0, 0);

// Seen in: Cesium, VibeUE
struct FIntRect
{
	FIntPoint Min{0, 0}, Max{0, 0};
	FIntRect() = default;
	FIntRect(int32 X0, int32 Y0, int32 X1, int32 Y1) : Min(X0, Y0), Max(X1, Y1) {}
	int32 Width() const { return Max.X - Min.X; }
	int32 Height() const { return Max.Y - Min.Y; }
};

// Seen in: Cesium, VibeUE, LandscapeCombinator
struct FBox
{
	FVector Min, Max;
	uint8 IsValid = 0;
	FBox() = default;
	explicit FBox(EForceInit) : Min(0.0), Max(0.0) {}
	FBox(const FVector& InMin, const FVector& InMax) : Min(InMin), Max(InMax), IsValid(1) {}
	FBox& operator+=(const FVector& P)
	{
		return *this = !IsValid
			? FBox(P, P)
			: FBox({std::min(Min.X, P.X), std::min(Min.Y, P.Y), std::min(Min.Z, P.Z)}, {std::max(Max.X, P.X), std::max(Max.Y, P.Y), std::max(Max.Z, P.Z)});
	}
	FVector GetCenter() const { return (Min + Max) / 2; }
	FVector GetSize() const { return Max - Min; }
	FVector GetExtent() const { return GetSize() / 2; }
	FBox ExpandBy(double Margin) const { return {Min - FVector(Margin), Max + FVector(Margin)}; }
	bool Intersect(const FBox& B) const
	{
		return Min.X <= B.Max.X && B.Min.X <= Max.X && Min.Y <= B.Max.Y && B.Min.Y <= Max.Y && Min.Z <= B.Max.Z && B.Min.Z <= Max.Z;
	}
};

// Seen in: LandscapeCombinator
struct FBox2D
{
	FVector2D Min, Max;
	bool bIsValid = false;
	FBox2D() = default;
	explicit FBox2D(EForceInit) : Min(0.0), Max(0.0) {}
	FBox2D(const FVector2D& InMin, const FVector2D& InMax) : Min(InMin), Max(InMax), bIsValid(true) {}
};
