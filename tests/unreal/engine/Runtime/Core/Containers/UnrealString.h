#pragma once

#include "Containers/Array.h"

// Seen in: VibeUE
namespace ESearchCase
{
enum Type
{
	CaseSensitive,
	IgnoreCase
};
}
namespace ESearchDir
{
enum Type
{
	FromStart,
	FromEnd
};
}

namespace StandIn
{
// Defined in StandInCore.cpp, as is every function here without a body.
std::string Narrow(const TCHAR* Text, int32 Length = -1);
std::u16string Widen(const char* Text, int32 Length = -1);

/** One argument of a format string. Its kind is checked against the specifier, as the engine does when it compiles. */
struct FPrinted
{
	FPrinted(const TCHAR* Value) : Kind('s'), Text(Value) {}
	template <class T>
		requires std::is_floating_point_v<T>
	FPrinted(T Value) : Kind('f'), Real(Value)
	{
	}
	template <class T>
		requires std::is_integral_v<T>
	FPrinted(T Value) : Kind(sizeof(T) == 8 ? 'l' : 'd'), Whole(int64(Value))
	{
	}
	char Kind;
	const TCHAR* Text = nullptr;
	double Real = 0;
	int64 Whole = 0;
};
std::u16string Print(const TCHAR* Format, std::initializer_list<FPrinted> Arguments);
}

// Seen in: VibeUE, ue-mcp
struct FChar
{
	static bool IsDigit(TCHAR C) { return C >= '0' && C <= '9'; }
	static bool IsAlnum(TCHAR C) { return IsDigit(C) || (ToLower(C) >= 'a' && ToLower(C) <= 'z'); }
	static TCHAR ToLower(TCHAR C) { return C >= 'A' && C <= 'Z' ? TCHAR(C + 32) : C; }
};

// Seen in: Cesium, VibeUE, ue-mcp. Comparison and hashing ignore letter case, as in the engine.
class FString
{
public:
	FString() = default;
	FString(const TCHAR* Text) : StandInText(Text ? Text : u"") {}
	FString(const ANSICHAR* Text) : StandInText(StandIn::Widen(Text)) {}
	// Seen in: Epic API 5.8
	static FString ConstructFromPtrSize(const TCHAR* Text, int32 Length) { return FString(std::u16string(Text, size_t(Length)).c_str()); }
	const TCHAR* operator*() const { return StandInText.c_str(); }
	TCHAR operator[](int32 Index) const
	{
		check(Index >= 0 && Index < Len());
		return StandInText[size_t(Index)];
	}
	int32 Len() const { return int32(StandInText.size()); }
	bool IsEmpty() const { return StandInText.empty(); }
	bool IsNumeric() const { return StandInText.find_first_not_of(u"+-.0123456789") == std::u16string::npos; }
	void Empty() { StandInText.clear(); }
	void Reset() { StandInText.clear(); }
	const TCHAR* begin() const { return **this; }
	const TCHAR* end() const { return **this + Len(); }
	FString& operator+=(const FString& Other);
	FString& AppendChar(TCHAR Character);
	friend FString operator+(FString A, const FString& B)
	{
		A += B;
		return A;
	}
	friend FString operator/(FString A, const FString& B) { return A.IsEmpty() || A.EndsWith(u"/") ? A + B : A + u"/" + B; }
	friend bool operator==(const FString& A, const FString& B) { return A.Equals(B, ESearchCase::IgnoreCase); }
	friend bool operator<(const FString& A, const FString& B) { return A.ToLower().StandInText < B.ToLower().StandInText; }
	bool Equals(const FString& Other, ESearchCase::Type Case = ESearchCase::CaseSensitive) const;
	int32 Find(const FString& Part, ESearchCase::Type Case = ESearchCase::IgnoreCase, ESearchDir::Type Direction = ESearchDir::FromStart) const;
	bool Contains(const FString& Part, ESearchCase::Type Case = ESearchCase::IgnoreCase) const { return Find(Part, Case) >= 0; }
	bool StartsWith(const FString& Part) const { return Left(Part.Len()) == Part; }
	bool EndsWith(const FString& Part) const { return Mid(Len() - Part.Len()) == Part; }
	FString Left(int32 Count) const { return Mid(0, Count); }
	FString Mid(int32 Start, int32 Count = MAX_int32) const;
	FString ToLower() const;
	FString TrimStartAndEnd() const;
	FString Replace(const TCHAR* From, const TCHAR* To, ESearchCase::Type Case = ESearchCase::IgnoreCase) const;
	bool Split(const FString& At, FString* OutLeft, FString* OutRight) const;
	int32 ParseIntoArray(TArray<FString>& Out, const TCHAR* Delimiter, bool bCullEmpty = true) const;
	static FString Join(const TArray<FString>& Parts, const TCHAR* Separator);
	static FString FromInt(int32 Value) { return Printf(u"%d", Value); }
	template <size_t N, class... A>
	static FString Printf(const TCHAR (&Format)[N], A... Arguments)
	{
		return FString(StandIn::Print(Format, {StandIn::FPrinted(Arguments)...}).c_str());
	}

	std::u16string StandInText;
};
uint32 GetTypeHash(const FString& Text);

// Seen in: VibeUE, ue-mcp
struct FCString
{
	static int32 Atoi(const TCHAR* Text) { return int32(Atoi64(Text)); }
	static int64 Atoi64(const TCHAR* Text) { return std::atoll(StandIn::Narrow(Text).c_str()); }
	static double Atod(const TCHAR* Text) { return std::atof(StandIn::Narrow(Text).c_str()); }
};

// Seen in: Cesium, ue-mcp
class FTCHARToUTF8
{
public:
	explicit FTCHARToUTF8(const TCHAR* Text) : Bytes(StandIn::Narrow(Text)) {}
	UE_NONCOPYABLE(FTCHARToUTF8)
	const ANSICHAR* Get() const { return Bytes.c_str(); }
	int32 Length() const { return int32(Bytes.size()); }

private:
	std::string Bytes;
};

// Seen in: ue-mcp, VibeUE
class FUTF8ToTCHAR
{
public:
	explicit FUTF8ToTCHAR(const ANSICHAR* Text) : Units(StandIn::Widen(Text)) {}
	FUTF8ToTCHAR(const ANSICHAR* Text, int32 Length) : Units(StandIn::Widen(Text, Length)) {}
	const TCHAR* Get() const { return Units.c_str(); }
	int32 Length() const { return int32(Units.size()); }

private:
	std::u16string Units;
};
#define TCHAR_TO_UTF8(Text) (FTCHARToUTF8(Text).Get())
#define UTF8_TO_TCHAR(Text) (FUTF8ToTCHAR(Text).Get())
