#pragma once

#include "UObject/NameTypes.h"

// Seen in: Cesium, VibeUE, LandscapeCombinator
class FText
{
public:
	static FText FromString(const FString& String)
	{
		FText Text;
		Text.String = String;
		return Text;
	}
	static FText FromName(const FName& Name) { return FromString(Name.ToString()); }
	static const FText& GetEmpty()
	{
		static const FText Empty;
		return Empty;
	}
	template <class T>
	static FText AsNumber(T Number)
	{
		return FromString(FString::Printf(u"%.10g", double(Number)));
	}
	template <class... A>
	static FText Format(const FText& Pattern, const A&... Arguments)
	{
		FString Result = Pattern.String;
		int32 Index = 0;
		((Result = Result.Replace(*FString::Printf(u"{%d}", Index++), *Shown(Arguments).String)), ...);
		return FromString(Result);
	}
	const FString& ToString() const { return String; }
	bool IsEmpty() const { return String.IsEmpty(); }
	bool EqualTo(const FText& Other) const { return String.Equals(Other.String); }

private:
	static FText Shown(const FText& Text) { return Text; }
	template <class T>
		requires std::is_arithmetic_v<T>
	static FText Shown(T Number)
	{
		return AsNumber(Number);
	}
	FString String;
};
#define NSLOCTEXT(Namespace, Key, Literal) ((void)TEXT(Namespace), (void)TEXT(Key), FText::FromString(TEXT(Literal)))
#define LOCTEXT(Key, Literal) NSLOCTEXT(LOCTEXT_NAMESPACE, Key, Literal)
