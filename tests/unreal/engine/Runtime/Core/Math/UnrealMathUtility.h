#pragma once

#include "CoreTypes.h"

// Seen in: Cesium, VibeUE, LandscapeCombinator. Rounding a double gives an int64, as in the engine.
struct FMath
{
	template <class T>
	static constexpr T Min(T A, T B)
	{
		return A < B ? A : B;
	}
	template <class T>
	static constexpr T Max(T A, T B)
	{
		return A > B ? A : B;
	}
	template <class T>
	static constexpr T Clamp(T X, T Low, T High)
	{
		return X < Low ? Low : X < High ? X : High;
	}
	template <class T>
	static constexpr T Abs(T A)
	{
		return A < 0 ? -A : A;
	}
	template <class T>
	static constexpr T Square(T A)
	{
		return A * A;
	}
	template <class T>
	static constexpr T DivideAndRoundUp(T A, T B)
	{
		return (A + B - 1) / B;
	}
	template <class T, class U>
	static T Lerp(const T& A, const T& B, const U& Alpha)
	{
		return T(A + (B - A) * Alpha);
	}
	template <class T>
	static T DegreesToRadians(T Degrees)
	{
		return Degrees * T(UE_DOUBLE_PI / 180);
	}
	template <class T>
	static T RadiansToDegrees(T Radians)
	{
		return Radians * T(180 / UE_DOUBLE_PI);
	}
#define STAND_IN_REAL(Name, Function)                                                                                                                          \
	static float Name(float X) { return std::Function(X); }                                                                                                    \
	static double Name(double X) { return std::Function(X); }
	STAND_IN_REAL(Sqrt, sqrt);
	STAND_IN_REAL(Sin, sin);
	STAND_IN_REAL(Cos, cos);
	STAND_IN_REAL(Tan, tan);
	STAND_IN_REAL(Atan, atan);
	STAND_IN_REAL(Acos, acos);
	STAND_IN_REAL(Asin, asin);
#undef STAND_IN_REAL
	template <class T>
	static void SinCos(T* Sine, T* Cosine, T Radians)
	{
		*Sine = std::sin(Radians);
		*Cosine = std::cos(Radians);
	}
	static float Atan2(float Y, float X) { return std::atan2(Y, X); }
	static double Atan2(double Y, double X) { return std::atan2(Y, X); }
	static int32 FloorToInt32(double X) { return int32(std::floor(X)); }
	static int32 CeilToInt32(double X) { return int32(std::ceil(X)); }
	static int32 RoundToInt32(double X) { return FloorToInt32(X + 0.5); }
	static int32 FloorToInt(float X) { return FloorToInt32(X); }
	static int64 FloorToInt(double X) { return int64(std::floor(X)); }
	static int32 CeilToInt(float X) { return CeilToInt32(X); }
	static int64 CeilToInt(double X) { return int64(std::ceil(X)); }
	static int32 RoundToInt(float X) { return RoundToInt32(X); }
	static int64 RoundToInt(double X) { return FloorToInt(X + 0.5); }
	static uint32 CeilLogTwo(uint32 X) { return X <= 1 ? 0 : 1 + CeilLogTwo((X + 1) / 2); }
	static bool IsFinite(double X) { return std::isfinite(X); }
	static bool IsNaN(double X) { return std::isnan(X); }
	static bool IsNearlyZero(double X, double Tolerance = UE_SMALL_NUMBER) { return Abs(X) <= Tolerance; }
	static bool IsNearlyEqual(double A, double B, double Tolerance = UE_SMALL_NUMBER) { return Abs(A - B) <= Tolerance; }
	static int32 RandRange(int32 Low, int32 High) { return Low + std::rand() % (High - Low + 1); }
};
