// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeWorldData.h"

struct LfBake;

/** Pixels that stand in for a file: rows from the north, tightly packed. */
struct FLandforgeBakeImage
{
	/** An LF_PIXELS_ value. */
	uint32 Format = 0;
	int32 Width = 0;
	TArray<uint8> Pixels;
};

struct FLandforgeBakeRequest
{
	/** Below 0 keeps the recipe's own. */
	void SetSeed(int64 Seed)
	{
		if (Seed >= 0)
		{
			Overrides.Add(TEXT("seed"), FString::Printf(TEXT("%lld"), Seed));
		}
	}

	FString RecipeToml;

	/** The contents of the files that the recipe names, by the names that it uses. */
	TMap<FString, TArray<uint8>> Inputs;

	/** By the path of the key that would name their file, such as "sketch.land". */
	TMap<FString, FLandforgeBakeImage> Images;

	/** A full path. Files that are not among the inputs are read from this folder and below it, and with none from nowhere. */
	FString AllowedFolder;

	/** Keys to change first: a path such as "seed" or "unreal.low_m", and a TOML value. */
	TMap<FString, FString> Overrides;

	/** A world to repaint. With it, only the recipe's layers and names count. */
	FLandforgeWorldPtr Ground;
};

enum class ELandforgeBakeState : uint8
{
	Running,
	Done,
	Cancelled,
	Failed,
};

/** A bake on the library's threads, for the game thread to poll. Bakes run one at a time. Destroying one cancels it. */
class LANDFORGE_API FLandforgeBake
{
public:
	/** A request that cannot start gives a bake that has already failed. */
	static TSharedRef<FLandforgeBake> Start(const FLandforgeBakeRequest& Request);

	FLandforgeBake(const FLandforgeBake&) = delete;
	FLandforgeBake& operator=(const FLandforgeBake&) = delete;
	~FLandforgeBake();

	/** Brings the fraction, the stage and the outcome up to date, without waiting. */
	ELandforgeBakeState Poll();
	ELandforgeBakeState Wait();

	/** Returns at once. Unless Poll or Wait has already reported an end, the bake will end as Cancelled. */
	void Cancel();

	/** From 0 to 1. */
	float GetFraction() const { return Fraction; }
	const FString& GetStage() const { return Stage; }
	const FString& GetError() const { return Error; }

	/** With the overrides applied. Empty for a repaint, whose world knows its own. */
	const FString& GetRecipeToml() const { return RecipeToml; }

	/** Null unless it is Done. */
	FLandforgeWorldPtr GetResult() const { return Result; }

private:
	friend class FLandforgeModule;

	FLandforgeBake() = default;
	bool Launch(const FLandforgeBakeRequest& Request);

	/** Cancels every bake, and waits until none has a thread. */
	static void StopAll();

	LfBake* Handle = nullptr;
	ELandforgeBakeState State = ELandforgeBakeState::Failed;
	bool bCancelled = false;
	float Fraction = 0.0f;
	FString Stage;
	FString Error;
	FString RecipeToml;
	FLandforgeWorldPtr Result;
};
