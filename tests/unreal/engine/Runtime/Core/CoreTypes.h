#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

// Seen in: Cesium, VibeUE. The 64-bit types are `long long` everywhere, so on Linux they are not <stdint.h>'s.
using int8 = signed char;
using int16 = short;
using int32 = int;
using int64 = long long;
using uint8 = unsigned char;
using uint16 = unsigned short;
using uint32 = unsigned int;
using uint64 = unsigned long long;
using SIZE_T = size_t;
using ANSICHAR = char;
using TCHAR = char16_t;
enum UTF8CHAR : unsigned char
{
};
enum
{
	INDEX_NONE = -1
};
enum EForceInit
{
	ForceInit,
	ForceInitToZero
};
enum class EAllowShrinking : uint8
{
	No,
	Yes
};

#define STAND_IN_TEXT(Literal) u##Literal
#define TEXT(Literal) STAND_IN_TEXT(Literal)
#define STAND_IN_PASTE(A, B) A##B
#define STAND_IN_JOIN(A, B) STAND_IN_PASTE(A, B)
#define FORCEINLINE inline
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define UE_ARRAY_COUNT(Array) (sizeof(Array) / sizeof((Array)[0]))
#define UE_NONCOPYABLE(Type)                                                                                                                                   \
	Type(const Type&) = delete;                                                                                                                                \
	Type& operator=(const Type&) = delete;
#define WITH_DEV_AUTOMATION_TESTS 1
#define MAX_uint8 ((uint8)0xff)
#define MAX_uint16 ((uint16)0xffff)
#define MAX_int32 ((int32)0x7fffffff)
#define MAX_int64 ((int64)0x7fffffffffffffff)
#define MAX_flt (3.402823466e+38F)
#define PI (3.1415926535897932f)
#define UE_PI (3.1415926535897932f)
#define UE_DOUBLE_PI (3.141592653589793238462643383279502884)
#define UE_SMALL_NUMBER (1.e-8f)
#define UE_KINDA_SMALL_NUMBER (1.e-4f)
#define UE_BIG_NUMBER (3.4e+38f)
#define ENUM_CLASS_FLAGS(Enum)                                                                                                                                 \
	constexpr Enum operator|(Enum A, Enum B)                                                                                                                   \
	{                                                                                                                                                          \
		return Enum(uint64(A) | uint64(B));                                                                                                                    \
	}                                                                                                                                                          \
	constexpr Enum operator&(Enum A, Enum B)                                                                                                                   \
	{                                                                                                                                                          \
		return Enum(uint64(A) & uint64(B));                                                                                                                    \
	}                                                                                                                                                          \
	constexpr Enum& operator|=(Enum& A, Enum B)                                                                                                                \
	{                                                                                                                                                          \
		return A = A | B;                                                                                                                                      \
	}

namespace StandIn
{
[[noreturn]] inline void Fail(const char* What, const char* File, int Line)
{
	std::fprintf(stderr, "%s:%d: check failed: %s\n", File, Line, What);
	std::abort();
}
}

#define check(Condition) ((Condition) ? void() : StandIn::Fail(#Condition, __FILE__, __LINE__))
#define checkf(Condition, ...) check(Condition)
#define checkNoEntry() check(false)
#define verify(Condition) check(Condition)
#define ensure(Condition) (check(Condition), true)

template <class E>
constexpr bool EnumHasAnyFlags(E Flags, E Wanted)
{
	return (uint64(Flags) & uint64(Wanted)) != 0;
}
template <class T>
constexpr std::remove_reference_t<T>&& MoveTemp(T&& Value)
{
	static_assert(std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>, "MoveTemp takes a mutable lvalue");
	return static_cast<std::remove_reference_t<T>&&>(Value);
}
template <class T>
constexpr T&& Forward(std::remove_reference_t<T>& Value)
{
	return static_cast<T&&>(Value);
}
template <class T>
void Swap(T& A, T& B)
{
	std::swap(A, B);
}
template <class T>
	requires(std::is_integral_v<T> || std::is_enum_v<T>)
uint32 GetTypeHash(T Value)
{
	return uint32(Value);
}
inline uint32 GetTypeHash(const void* Value)
{
	return uint32(reinterpret_cast<size_t>(Value) >> 4);
}
inline uint32 HashCombine(uint32 A, uint32 B)
{
	return A * 92821u + B;
}

// Seen in: Cesium, RealtimeMesh
template <class T>
struct TNumericLimits
{
	static constexpr T Max() { return std::numeric_limits<T>::max(); }
	static constexpr T Lowest() { return std::numeric_limits<T>::lowest(); }
};

// Seen in: Cesium, RealtimeMesh
struct FMemory
{
	static void* Memcpy(void* To, const void* From, SIZE_T Count) { return Count ? std::memcpy(To, From, Count) : To; }
	static void* Memzero(void* To, SIZE_T Count) { return std::memset(To, 0, Count); }
	static int32 Memcmp(const void* A, const void* B, SIZE_T Count) { return std::memcmp(A, B, Count); }
};

// Seen in: Cesium, VibeUE
template <class E>
class TEnumAsByte
{
public:
	TEnumAsByte() = default;
	TEnumAsByte(E InValue) : Value(uint8(InValue)) {}
	operator E() const { return E(Value); }
	E GetValue() const { return E(Value); }

private:
	uint8 Value = 0;
};
