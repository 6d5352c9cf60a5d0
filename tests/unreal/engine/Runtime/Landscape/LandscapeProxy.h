#pragma once

#include "GameFramework/Actor.h"

class ALandscape;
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

	TMap<FName, FLandscapeTargetLayerSettings> StandInTargetLayers;
	ALandscape* StandInLandscape = nullptr;
	/** The vertices of its own components, ends included. */
	FIntRect StandInRect;
};
