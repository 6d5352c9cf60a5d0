// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeFeature.h"
#include "LandforgeQueryTypes.h"
#include "PCGPin.h"
#include "PCGSettings.h"
#include "LandforgePCGNodes.generated.h"

class ULandforgeWorld;
class ULandforgeWorldAsset;
struct FPCGContext;

/** A node that reads a baked world. */
UCLASS(Abstract)
class LANDFORGEPCG_API ULandforgePCGSettings : public UPCGSettings
{
	GENERATED_BODY()

public:
	/** Name the same asset in the Landforge tab's World Asset, and each bake keeps it up to date. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	TObjectPtr<ULandforgeWorldAsset> WorldAsset;

	/** Where the map's north-west corner is in the level, at sea level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FVector Origin = FVector::ZeroVector;

	/** Null, with the reason, if the asset holds no world. It is decompressed once, until the asset changes. */
	const ULandforgeWorld* LoadBakedWorld(FString& OutError) const;

	/** Adds the node's output. */
	virtual void Emit(FPCGContext& Context, const ULandforgeWorld& Baked) const {}

protected:
	virtual FPCGElementPtr CreateElement() const override;

private:
	UPROPERTY(Transient)
	mutable TObjectPtr<ULandforgeWorld> LoadedWorld;
};

/** A scatter rule's points on the ground, within the bounds of each input. Bounds that meet have no seam. */
UCLASS(BlueprintType, ClassGroup = "Procedural")
class LANDFORGEPCG_API ULandforgePCGScatterSettings : public ULandforgePCGSettings
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FLandforgeScatterRule Rule;

	virtual void Emit(FPCGContext& Context, const ULandforgeWorld& Baked) const override;

#if WITH_EDITOR
	virtual FName GetDefaultNodeName() const override { return FName(TEXT("LandforgeScatter")); }
	virtual FText GetDefaultNodeTitle() const override { return NSLOCTEXT("LandforgePCG", "Scatter", "Landforge Scatter"); }
	virtual EPCGSettingsType GetType() const override { return EPCGSettingsType::Sampler; }
#endif

protected:
	virtual TArray<FPCGPinProperties> InputPinProperties() const override;
	virtual TArray<FPCGPinProperties> OutputPinProperties() const override { return DefaultPointOutputPinProperties(); }
};

/** Multiplies each point's density by a paint layer's weight, or else by a mask. */
UCLASS(BlueprintType, ClassGroup = "Procedural")
class LANDFORGEPCG_API ULandforgePCGWeightSettings : public ULandforgePCGSettings
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FName Layer = FName(TEXT("wetness"));

	virtual void Emit(FPCGContext& Context, const ULandforgeWorld& Baked) const override;

#if WITH_EDITOR
	virtual FName GetDefaultNodeName() const override { return FName(TEXT("LandforgeWeight")); }
	virtual FText GetDefaultNodeTitle() const override { return NSLOCTEXT("LandforgePCG", "Weight", "Landforge Weight"); }
	virtual EPCGSettingsType GetType() const override { return EPCGSettingsType::Filter; }
#endif

protected:
	virtual TArray<FPCGPinProperties> InputPinProperties() const override { return DefaultPointInputPinProperties(); }
	virtual TArray<FPCGPinProperties> OutputPinProperties() const override { return DefaultPointOutputPinProperties(); }
};

/** A spline for each feature of one kind, with a settlement's tags, and with its width in metres as the points' Y scale. */
UCLASS(BlueprintType, ClassGroup = "Procedural")
class LANDFORGEPCG_API ULandforgePCGFeaturesSettings : public ULandforgePCGSettings
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	ELandforgeFeatureKind Kind = ELandforgeFeatureKind::Road;

	virtual void Emit(FPCGContext& Context, const ULandforgeWorld& Baked) const override;

#if WITH_EDITOR
	virtual FName GetDefaultNodeName() const override { return FName(TEXT("LandforgeFeatures")); }
	virtual FText GetDefaultNodeTitle() const override { return NSLOCTEXT("LandforgePCG", "Features", "Landforge Features"); }
	virtual EPCGSettingsType GetType() const override { return EPCGSettingsType::Spatial; }
#endif

protected:
	virtual TArray<FPCGPinProperties> InputPinProperties() const override { return TArray<FPCGPinProperties>(); }
	virtual TArray<FPCGPinProperties> OutputPinProperties() const override;
};
