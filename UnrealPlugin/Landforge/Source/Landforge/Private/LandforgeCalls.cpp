// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeCalls.h"

#include <cstring>

bool Landforge::Succeeded(LfStatus Status, FString& OutError)
{
	if (Status == LF_STATUS_OK)
	{
		return true;
	}
	const char* Message = lf_last_error();
	OutError = ToFString(Message, std::strlen(Message));
	return false;
}

bool Landforge::SucceededOrLog(LfStatus Status)
{
	FString Reason;
	if (Succeeded(Status, Reason))
	{
		return true;
	}
	UE_LOG(LogLandforge, Warning, TEXT("%s"), *Reason);
	return false;
}

FString Landforge::ToFString(const char* Utf8, size_t Length)
{
	if (Length == 0)
	{
		return FString();
	}
	const FUTF8ToTCHAR Converted(Utf8, static_cast<int32>(Length));
	return FString::ConstructFromPtrSize(Converted.Get(), Converted.Length());
}

FString Landforge::ToFString(const LfText& Text)
{
	return ToFString(Text.data, Text.length);
}

FString Landforge::ToFString(const LfBuffer* Buffer)
{
	const uint8_t* Bytes = nullptr;
	size_t Size = 0;
	return SucceededOrLog(lf_buffer_view(Buffer, &Bytes, &Size)) ? ToFString(reinterpret_cast<const char*>(Bytes), Size) : FString();
}

FString Landforge::ToToml(const LfRecipe* Recipe)
{
	FBufferHandle Toml;
	return SucceededOrLog(lf_recipe_to_toml(Recipe, Toml.Out())) ? ToFString(Toml.Get()) : FString();
}

FLandforgeOutcome Landforge::OutcomeOf(const FString& Error)
{
	FLandforgeOutcome Outcome;
	Outcome.bSucceeded = Error.IsEmpty();
	Outcome.Error = Error;
	return Outcome;
}
