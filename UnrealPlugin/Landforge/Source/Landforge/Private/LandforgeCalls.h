// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// What every caller of the C API needs.

#include "CoreMinimal.h"
#include "LandforgeModule.h"
#include "LandforgeOutcome.h"

THIRD_PARTY_INCLUDES_START
#include "landforge.h"
THIRD_PARTY_INCLUDES_END

struct FLandforgeBakeRequest;

namespace Landforge
{
/** The threads that the whole plugin shares, started on first use. Null, with the reason, if the library is unusable. */
LfContext* GetContext(FString& OutError);

/** For work that starts later. 0 is one for each core. */
void SetMaxThreads(int32 Threads);

/** After a failure OutError has the library's sentence. Call it on the thread that got the status. */
bool Succeeded(LfStatus Status, FString& OutError);

/** A failure with this reason, or with none a success. */
FLandforgeOutcome OutcomeOf(const FString& Error = FString());

/** For nodes that have no error pin: a failure is a warning in the log. */
bool SucceededOrLog(LfStatus Status);

FString ToFString(const char* Utf8, size_t Length);
FString ToFString(const LfText& Text);
FString ToFString(const LfBuffer* Buffer);

/** A zeroed struct of the C API with its struct_size set. */
template <class StructType>
StructType Sized()
{
	StructType Value = {};
	Value.struct_size = static_cast<uint32_t>(sizeof(StructType));
	return Value;
}

/** Text on its way into the library. */
class FUtf8
{
public:
	explicit FUtf8(const FString& Text) : Converted(*Text) {}

	const char* Get() const { return reinterpret_cast<const char*>(Converted.Get()); }
	const uint8_t* GetBytes() const { return reinterpret_cast<const uint8_t*>(Converted.Get()); }
	size_t Length() const { return static_cast<size_t>(Converted.Length()); }

private:
	FTCHARToUTF8 Converted;
};

/** Owns a handle of the C API. Pass Out() to the function that creates it. */
template <class HandleType, void (*Destroy)(HandleType*)>
class TLibraryHandle
{
public:
	TLibraryHandle() = default;
	TLibraryHandle(const TLibraryHandle&) = delete;
	TLibraryHandle& operator=(const TLibraryHandle&) = delete;
	~TLibraryHandle() { Destroy(Handle); }

	HandleType* Get() const { return Handle; }

	HandleType** Out()
	{
		Destroy(Handle);
		Handle = nullptr;
		return &Handle;
	}

private:
	HandleType* Handle = nullptr;
};

using FBufferHandle = TLibraryHandle<LfBuffer, lf_buffer_destroy>;
using FRecipeHandle = TLibraryHandle<LfRecipe, lf_recipe_destroy>;

/** The recipe of a request, with its overrides, files and images. */
bool MakeRecipe(const FLandforgeBakeRequest& Request, FRecipeHandle& OutRecipe, FString& OutError);

/** Empty, with a warning in the log, for a null recipe. */
FString ToToml(const LfRecipe* Recipe);
}
