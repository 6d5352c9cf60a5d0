#include "CoreMinimal.h"

FQuat FRotator::Quaternion() const
{
	const auto Turn = [](const FVector& Axis, double Degrees) { return FQuat(Axis, FMath::DegreesToRadians(Degrees)); };
	return Turn({0, 0, 1}, Yaw) * Turn({0, 1, 0}, -Pitch) * Turn({1, 0, 0}, -Roll);
}
FVector FRotator::Vector() const
{
	return Quaternion().GetForwardVector();
}
FVector FRotator::RotateVector(const FVector& V) const
{
	return Quaternion().RotateVector(V);
}

FQuat::FQuat(const FVector& Axis, double Radians)
{
	const FVector Part = Axis * std::sin(Radians / 2);
	*this = {Part.X, Part.Y, Part.Z, std::cos(Radians / 2)};
}

FQuat FQuat::operator*(const FQuat& Q) const
{
	const FVector A(X, Y, Z), B(Q.X, Q.Y, Q.Z), Part = B * W + A * Q.W + FVector::CrossProduct(A, B);
	return {Part.X, Part.Y, Part.Z, W * Q.W - FVector::DotProduct(A, B)};
}

FVector FQuat::RotateVector(const FVector& V) const
{
	const FVector Axis(X, Y, Z), Twice = FVector::CrossProduct(Axis, V) * 2;
	return V + Twice * W + FVector::CrossProduct(Axis, Twice);
}

FRotator FQuat::Rotator() const
{
	const FVector Ahead = GetForwardVector(), Right = GetRightVector();
	const auto Angle = [](double Sine, double Cosine) { return FMath::RadiansToDegrees(std::atan2(Sine, Cosine)); };
	if (Ahead.Size2D() < 1e-9)
		return {Angle(Ahead.Z, 0), Angle(-Right.X, Right.Y), 0};
	return {Angle(Ahead.Z, Ahead.Size2D()), Angle(Ahead.Y, Ahead.X), Angle(-Right.Z, GetUpVector().Z)};
}

FMatrix FMatrix::operator*(const FMatrix& Other) const
{
	FMatrix Product{};
	for (int Index = 0; Index < 64; ++Index)
		Product.M[Index / 16][Index / 4 % 4] += M[Index / 16][Index % 4] * Other.M[Index % 4][Index / 4 % 4];
	return Product;
}

FVector4 FMatrix::TransformFVector4(const FVector4& V) const
{
	const auto Column = [&](int C) { return V.X * M[0][C] + V.Y * M[1][C] + V.Z * M[2][C] + V.W * M[3][C]; };
	return FVector4(Column(0), Column(1), Column(2), Column(3));
}

FRotationMatrix::FRotationMatrix(const FRotator& Rotator) : FMatrix(FTransform(Rotator, FVector(0.0)).ToMatrixWithScale())
{
}

FMatrix FTransform::ToMatrixWithScale() const
{
	const FVector X = TransformVector({1, 0, 0}), Y = TransformVector({0, 1, 0}), Z = TransformVector({0, 0, 1});
	return {{{X.X, X.Y, X.Z, 0}, {Y.X, Y.Y, Y.Z, 0}, {Z.X, Z.Y, Z.Z, 0}, {Location.X, Location.Y, Location.Z, 1}}};
}

FLinearColor::FLinearColor(const FColor& Color)
{
	const auto Decode = [](uint8 Code) { return Code <= 10 ? Code / 3294.6f : std::pow((Code / 255.f + 0.055f) / 1.055f, 2.4f); };
	*this = {Decode(Color.R), Decode(Color.G), Decode(Color.B), Color.A / 255.f};
}

FColor FLinearColor::ToFColor(bool bSRGB) const
{
	const auto Byte = [](float Value) { return uint8(FMath::Clamp(Value, 0.f, 1.f) * 255 + 0.5f); };
	const auto Encode = [&](float Value) { return Byte(!bSRGB ? Value : Value <= 0.0031308f ? Value * 12.92f : 1.055f * std::pow(Value, 1 / 2.4f) - 0.055f); };
	return {Encode(R), Encode(G), Encode(B), Byte(A)};
}
