#pragma once

#include "GameFramework/Actor.h"
#include "LandscapeSplinesComponent.h"

class ALandscape;
struct FLandscapeLayer;
class ULandscapeInfo;
class ULandscapeLayerInfoObject;
class UMaterialInterface;

// Seen in: Gaea2Unreal, VibeUE
enum class ELandscapeImportAlphamapType : uint8
{
	Additive,
	Layered
};

// Seen in: Gaea2Unreal
struct FLandscapeImportLayerInfo
{
	FName LayerName;
	TObjectPtr<ULandscapeLayerInfoObject> LayerInfo;
	TArray<uint8> LayerData;
};

// Seen in: VibeUE, Gaea2Unreal
struct FLandscapeTargetLayerSettings
{
	explicit FLandscapeTargetLayerSettings(ULandscapeLayerInfoObject* InLayerInfo = nullptr) : LayerInfoObj(InLayerInfo) {}
	TObjectPtr<ULandscapeLayerInfoObject> LayerInfoObj;
};

// Seen in: Gaea2Unreal, VibeUE, Epic API 5.5, public callers
class ALandscapeProxy : public AActor
{
	STAND_IN_REFLECTED(ALandscapeProxy, AActor)
	ALandscapeProxy() { RootComponent = CreateDefaultSubobject<USceneComponent>(u"Root"); }
	void Import(const FGuid&, int32 MinX, int32 MinY, int32 MaxX, int32 MaxY, int32 Sections, int32 Quads, const TMap<FGuid, TArray<uint16>>& Heights,
		const TCHAR*, const TMap<FGuid, TArray<FLandscapeImportLayerInfo>>& Layers, ELandscapeImportAlphamapType, const TArrayView<const FLandscapeLayer>&);
	ULandscapeSplinesComponent* GetSplinesComponent() const { return FindComponentByClass<ULandscapeSplinesComponent>(); }
	void CreateSplineComponent()
	{
		check(!GetSplinesComponent());
		ULandscapeSplinesComponent* Splines = NewObject<ULandscapeSplinesComponent>(this);
		Splines->SetupAttachment(RootComponent);
		Splines->SetRelativeScale3D(FVector(1.0) / GetActorScale3D());
	}
	ULandscapeInfo* GetLandscapeInfo() const;
	ALandscape* GetLandscapeActor() { return StandInLandscape; }
	TArray<FName> RetrieveTargetLayerNamesFromMaterials() const;
	const TMap<FName, FLandscapeTargetLayerSettings>& GetTargetLayers() const { return StandInTargetLayers; }
	void AddTargetLayer(const FName& Name, const FLandscapeTargetLayerSettings& Settings)
	{
		check(!StandInTargetLayers.Contains(Name));
		StandInTargetLayers.Add(Name, Settings);
	}
	void UpdateTargetLayer(const FName& Name, const FLandscapeTargetLayerSettings& Settings) { StandInTargetLayers[Name] = Settings; }
	TObjectPtr<UMaterialInterface> LandscapeMaterial;
	int32 ComponentSizeQuads = 0;
	int32 StaticLightingLOD = 0;

	FBox StandInBounds() const override;
	void* StandInProperty(FName Name) override { return Name == FName(u"bEnableNanite") ? &StandInNanite : nullptr; }
	bool StandInNanite = false;
	bool StandInNaniteBuilt = false;
	TMap<FName, FLandscapeTargetLayerSettings> StandInTargetLayers;
	ALandscape* StandInLandscape = nullptr;
	/** The vertices of its own components, ends included. */
	FIntRect StandInRect;
};
