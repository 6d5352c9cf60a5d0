// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Dom/JsonObject.h"
#include "Dom/JsonValue.h"

struct FLandforgeRecipeInput;
struct FLandforgeRecipeSettings;
struct LfRecipe;

namespace Landforge
{
/** The inputs that a walk has met, by key path. */
using FRecipeInputs = TMap<FString, FLandforgeRecipeInput*>;

/**
 * One value on a walk over a recipe's settings. The same generated Exchange functions walk in both directions:
 * given the library's JSON they fill the settings, and otherwise they write TOML.
 */
class FRecipeNode
{
public:
	/** Leaves the TOML in Text. */
	explicit FRecipeNode(FRecipeInputs& InInputs) : Inputs(InInputs) {}

	/** Reads from Source. */
	FRecipeNode(FRecipeInputs& InInputs, const LfRecipe* InSource);

	bool IsReading() const { return Source != nullptr; }

	template <class T>
	void Key(const TCHAR* Name, T& Value)
	{
		FRecipeNode Member = Child(Name, Field(Name));
		if (!IsReading() || Member.Json.IsValid())
		{
			Exchange(Member, Value);
			AddMember(Name, Member.Text);
		}
	}

	template <class T>
	void OptionalKey(const TCHAR* Name, T& Value, bool& bUsed, const TCHAR* WordForUnset)
	{
		bUsed = IsReading() ? Field(Name).IsValid() : bUsed;
		if (bUsed)
		{
			Key(Name, Value);
		}
		else
		{
			AddMember(Name, Quoted(WordForUnset));
		}
	}

	template <class T>
	void KeyUnlessEmpty(const TCHAR* Name, TArray<T>& Items)
	{
		if (IsReading() || !Items.IsEmpty())
		{
			Key(Name, Items);
		}
	}

	template <class EnumType>
	void Choice(EnumType& Value, const TArray<FString>& Names)
	{
		const int32 Index = IsReading() ? Names.IndexOfByKey(Json->AsString()) : static_cast<int32>(Value);
		Value = static_cast<EnumType>(Names.IsValidIndex(Index) ? Index : 0);
		Text = Quoted(Names[static_cast<int32>(Value)]);
	}

	template <class T>
	void List(TArray<T>& Items)
	{
		Items.SetNum(IsReading() ? Json->AsArray().Num() : Items.Num());
		TArray<FString> Texts;
		for (int32 Index = 0; Index < Items.Num(); ++Index)
		{
			FRecipeNode Item = Child(FString::FromInt(Index), IsReading() ? Json->AsArray()[Index] : Json);
			Exchange(Item, Items[Index]);
			Texts.Add(Item.Text);
		}
		Text = FString::Printf(TEXT("[%s]"), *FString::Join(Texts, TEXT(", ")));
	}

	static FString Quoted(const FString& Unquoted);

	FRecipeInputs& Inputs;
	const LfRecipe* Source = nullptr;
	TSharedPtr<FJsonValue> Json;
	FString Path;
	FString Text;

private:
	FRecipeNode Child(const FString& Name, const TSharedPtr<FJsonValue>& Value) const;

	/** Null for a key that is missing or has no value. */
	TSharedPtr<FJsonValue> Field(const TCHAR* Name) const;
	void AddMember(const TCHAR* Name, const FString& Value);
};

void Exchange(FRecipeNode& Node, bool& Value);
void Exchange(FRecipeNode& Node, int32& Value);
void Exchange(FRecipeNode& Node, int64& Value);
void Exchange(FRecipeNode& Node, double& Value);
void Exchange(FRecipeNode& Node, FString& Value);
void Exchange(FRecipeNode& Node, FIntPoint& Value);
void Exchange(FRecipeNode& Node, FVector2D& Value);
void Exchange(FRecipeNode& Node, FLandforgeRecipeInput& Value);
void Exchange(FRecipeNode& Node, FLandforgeRecipeSettings& Value);

template <class T>
void Exchange(FRecipeNode& Node, TArray<T>& Items)
{
	Node.List(Items);
}
}
