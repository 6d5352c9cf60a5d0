// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeWorldData.h"

struct FLandforgeBakeRequest;
struct FLandforgeRecipeSettings;

/** The last world that was baked, kept so that a change to the paint rules or the names need not erode it again. */
class FLandforgeLastBake
{
public:
	/** A text that changes with every setting, file and texture, apart from the paint rules and the names. */
	static FString Describe(FLandforgeRecipeSettings Settings, const FLandforgeBakeRequest& Request);

	/** Null unless the kept world has this description. */
	FLandforgeWorldPtr Find(const FString& Wanted) const;
	void Keep(const FString& InDescription, const FLandforgeWorldPtr& InData);

private:
	FString Description;
	FLandforgeWorldPtr Data;
};
