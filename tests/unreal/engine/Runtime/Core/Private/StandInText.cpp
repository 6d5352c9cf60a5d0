#include "CoreMinimal.h"

std::string StandIn::Narrow(const TCHAR* Text, int32 Length)
{
	std::string Bytes;
	for (int32 Index = 0; Length < 0 ? Text[Index] != 0 : Index < Length; ++Index)
	{
		uint32 Point = Text[Index];
		if ((Point & 0xfc00) == 0xd800)
			Point = 0x10000 + ((Point & 0x3ff) << 10) + (Text[++Index] & 0x3ff);
		const int Tail = (Point > 0x7f) + (Point > 0x7ff) + (Point > 0xffff);
		Bytes += char(Tail ? (0xff80 >> Tail) | (Point >> 6 * Tail) : Point);
		for (int Left = Tail - 1; Left >= 0; --Left)
			Bytes += char(0x80 | ((Point >> 6 * Left) & 0x3f));
	}
	return Bytes;
}

std::u16string StandIn::Widen(const char* Text, int32 Length)
{
	std::u16string Units;
	if (!Text)
		return Units;
	for (const char* End = Text + (Length < 0 ? std::strlen(Text) : size_t(Length)); Text < End;)
	{
		uint32 Point = uint8(*Text++);
		int Tail = (Point >= 0xc0) + (Point >= 0xe0) + (Point >= 0xf0);
		if (Tail)
			Point &= 0x3fu >> Tail;
		for (; Tail > 0 && Text < End; --Tail)
			Point = Point << 6 | (*Text++ & 0x3f);
		if (Point > 0xffff)
			Units += {TCHAR(0xd800 + ((Point - 0x10000) >> 10)), TCHAR(0xdc00 + (Point & 0x3ff))};
		else
			Units += TCHAR(Point);
	}
	return Units;
}

std::u16string StandIn::Print(const TCHAR* Format, std::initializer_list<FPrinted> Arguments)
{
	std::u16string Result;
	const FPrinted* Next = Arguments.begin();
	for (; *Format; ++Format)
	{
		if (*Format != '%' || *++Format == '%')
		{
			Result += *Format;
			continue;
		}
		std::string Specifier = "%";
		while (!std::strchr("sdiuxXfgec", *Format))
			Specifier += char(*Format++);
		Specifier += char(*Format);
		const char Kind = *Format == 's' ? 's' : std::strchr("fge", *Format) ? 'f' : Specifier.find("ll") != std::string::npos ? 'l' : 'd';
		check(Next != Arguments.end() && Next->Kind == Kind);
		char Printed[400] = "";
		if (Kind == 'f')
			std::snprintf(Printed, sizeof Printed, Specifier.c_str(), Next->Real);
		if (Kind == 'l')
			std::snprintf(Printed, sizeof Printed, Specifier.c_str(), Next->Whole);
		if (Kind == 'd')
			std::snprintf(Printed, sizeof Printed, Specifier.c_str(), int32(Next->Whole));
		Result += Kind == 's' ? Next->Text : Widen(Printed);
		++Next;
	}
	check(Next == Arguments.end());
	return Result;
}

FString& FString::operator+=(const FString& Other)
{
	StandInText += Other.StandInText;
	return *this;
}
FString& FString::AppendChar(TCHAR Character)
{
	StandInText += Character;
	return *this;
}

bool FString::Equals(const FString& Other, ESearchCase::Type Case) const
{
	return Len() == Other.Len() && (Case == ESearchCase::CaseSensitive ? StandInText == Other.StandInText : ToLower().Equals(Other.ToLower()));
}

int32 FString::Find(const FString& Part, ESearchCase::Type Case, ESearchDir::Type Direction) const
{
	if (Case == ESearchCase::IgnoreCase)
		return ToLower().Find(Part.ToLower(), ESearchCase::CaseSensitive, Direction);
	return int32(Direction == ESearchDir::FromStart ? StandInText.find(Part.StandInText) : StandInText.rfind(Part.StandInText));
}

FString FString::Mid(int32 Start, int32 Count) const
{
	Start = FMath::Clamp(Start, 0, Len());
	return ConstructFromPtrSize(**this + Start, FMath::Clamp(Count, 0, Len() - Start));
}

FString FString::ToLower() const
{
	FString Lower = *this;
	for (TCHAR& Character : Lower.StandInText)
		Character = FChar::ToLower(Character);
	return Lower;
}

FString FString::TrimStartAndEnd() const
{
	const int32 First = int32(StandInText.find_first_not_of(u" \t\r\n"));
	return Mid(First, int32(StandInText.find_last_not_of(u" \t\r\n")) - First + (First >= 0));
}

FString FString::Replace(const TCHAR* From, const TCHAR* To, ESearchCase::Type Case) const
{
	const int32 At = Find(From, Case);
	return At < 0 ? *this : Left(At) + To + Mid(At + FString(From).Len()).Replace(From, To, Case);
}

bool FString::Split(const FString& At, FString* OutLeft, FString* OutRight) const
{
	const int32 Index = Find(At);
	if (Index < 0)
		return false;
	const FString Whole = *this;
	if (OutLeft)
		*OutLeft = Whole.Left(Index);
	if (OutRight)
		*OutRight = Whole.Mid(Index + At.Len());
	return true;
}

int32 FString::ParseIntoArray(TArray<FString>& Out, const TCHAR* Delimiter, bool bCullEmpty) const
{
	Out.Reset();
	FString Part, Rest = *this;
	while (Rest.Split(Delimiter, &Part, &Rest))
		Out.Add(Part);
	Out.Add(Rest);
	Out.RemoveAll([&](const FString& Each) { return bCullEmpty && Each.IsEmpty(); });
	return Out.Num();
}

FString FString::Join(const TArray<FString>& Parts, const TCHAR* Separator)
{
	FString Joined;
	for (const FString& Part : Parts)
		Joined += &Part == Parts.GetData() ? Part : Separator + Part;
	return Joined;
}

uint32 GetTypeHash(const FString& Text)
{
	return uint32(std::hash<std::u16string>()(Text.ToLower().StandInText));
}
