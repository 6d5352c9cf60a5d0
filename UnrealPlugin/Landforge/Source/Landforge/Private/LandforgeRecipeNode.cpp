// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeRecipeNode.h"

#include "LandforgeCalls.h"
#include "LandforgeRecipeInput.h"
#include "Serialization/JsonReader.h"
#include "Serialization/JsonSerializer.h"

namespace Landforge
{
static FString RecipeValueAsJson(const LfRecipe* Recipe, const FString& Path)
{
	FBufferHandle Buffer;
	return SucceededOrLog(lf_recipe_get(Recipe, FUtf8(Path).Get(), Buffer.Out())) ? ToFString(Buffer.Get()) : FString();
}

FRecipeNode::FRecipeNode(FRecipeInputs& InInputs, const LfRecipe* InSource) : Inputs(InInputs), Source(InSource)
{
	const TSharedRef<TJsonReader<>> Reader = TJsonReaderFactory<>::Create(RecipeValueAsJson(Source, Path));
	if (!FJsonSerializer::Deserialize(Reader, Json))
	{
		Json.Reset();
	}
}

FRecipeNode FRecipeNode::Child(const FString& Name, const TSharedPtr<FJsonValue>& Value) const
{
	FRecipeNode Made(Inputs);
	Made.Source = Source;
	Made.Json = Value;
	Made.Path = Path.IsEmpty() ? Name : Path + TEXT(".") + Name;
	return Made;
}

TSharedPtr<FJsonValue> FRecipeNode::Field(const TCHAR* Name) const
{
	TSharedPtr<FJsonValue> Found;
	if (Json.IsValid())
	{
		Found = Json->AsObject()->TryGetField(Name);
	}
	return Found.IsValid() && !Found->IsNull() ? Found : TSharedPtr<FJsonValue>();
}

void FRecipeNode::AddMember(const TCHAR* Name, const FString& Value)
{
	// The top table has a key to a line. The others are inline, and so must each stay on one line.
	if (Path.IsEmpty())
	{
		Text += FString::Printf(TEXT("%s = %s\n"), Name, *Value);
		return;
	}
	const FString Opening = Text.IsEmpty() ? FString(TEXT("{")) : Text.Left(Text.Len() - 1) + TEXT(", ");
	Text = FString::Printf(TEXT("%s%s = %s}"), *Opening, Name, *Value);
}

FString FRecipeNode::Quoted(const FString& Unquoted)
{
	FString Result = TEXT("\"");
	for (const TCHAR Character : Unquoted)
	{
		if (Character < 0x20 || Character == 0x7f || Character == TEXT('"') || Character == TEXT('\\'))
		{
			Result += FString::Printf(TEXT("\\u%04x"), static_cast<int32>(Character));
		}
		else
		{
			Result.AppendChar(Character);
		}
	}
	return Result + TEXT("\"");
}

void Exchange(FRecipeNode& Node, bool& Value)
{
	Value = Node.IsReading() ? Node.Json->AsBool() : Value;
	Node.Text = Value ? TEXT("true") : TEXT("false");
}

void Exchange(FRecipeNode& Node, int32& Value)
{
	Value = Node.IsReading() ? static_cast<int32>(Node.Json->AsNumber()) : Value;
	Node.Text = FString::FromInt(Value);
}

void Exchange(FRecipeNode& Node, int64& Value)
{
	// The engine reads JSON numbers as doubles, which would round a large seed.
	Value = Node.IsReading() ? FCString::Atoi64(*RecipeValueAsJson(Node.Source, Node.Path)) : Value;
	Node.Text = FString::Printf(TEXT("%lld"), Value);
}

void Exchange(FRecipeNode& Node, double& Value)
{
	Value = Node.IsReading() ? Node.Json->AsNumber() : Value;
	Node.Text = FString::Printf(TEXT("%.17g"), Value);
}

void Exchange(FRecipeNode& Node, FString& Value)
{
	if (Node.IsReading())
	{
		Value = Node.Json->AsString();
	}
	Node.Text = FRecipeNode::Quoted(Value);
}

void Exchange(FRecipeNode& Node, FIntPoint& Value)
{
	if (Node.IsReading())
	{
		FString Width = Node.Json->AsString();
		FString Height = Width;
		Node.Json->AsString().Split(TEXT("x"), &Width, &Height);
		Value = FIntPoint(FCString::Atoi(*Width), FCString::Atoi(*Height));
	}
	Node.Text = FString::Printf(TEXT("\"%dx%d\""), Value.X, Value.Y);
}

void Exchange(FRecipeNode& Node, FVector2D& Value)
{
	TArray<double> Pair = {Value.X, Value.Y};
	Node.List(Pair);
	Value = FVector2D(Pair[0], Pair[1]);
}

void Exchange(FRecipeNode& Node, FLandforgeRecipeInput& Value)
{
	Exchange(Node, Value.File.FilePath);
	Node.Inputs.Add(Node.Path, &Value);
}
}
