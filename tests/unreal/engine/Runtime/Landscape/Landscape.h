#pragma once

#include "LandscapeEditLayer.h"
#include "LandscapeLayerInfoObject.h"
#include "LandscapeProxy.h"
#include "Materials/MaterialInterface.h"

// Seen in: VibeUE
enum ELandscapeLayerUpdateMode
{
	Update_All
};

// Seen in: LandscapeCombinator, Epic API 5.4
struct FLandscapeLayer : ULandscapeEditLayerBase
{
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	FGuid Guid = StandInGuid;
#endif
};

// Seen in: Gaea2Unreal, VibeUE, Houdini, LandscapeCombinator. It knows loaded components only.
class ULandscapeInfo
{
public:
	void UpdateLayerInfoMap(ALandscapeProxy* Proxy) { Layers = Proxy->StandInTargetLayers; }
	ULandscapeLayerInfoObject* GetLayerInfoByName(FName Name) const { return Layers.FindRef(Name).LayerInfoObj; }
	void ForEachLandscapeProxy(TFunctionRef<bool(ALandscapeProxy*)> Visit) const
	{
		for (ALandscapeProxy* Proxy : StandInProxies)
			if (Proxy->StandInLoaded && IsValid(Proxy))
				Visit(Proxy);
	}
	bool GetLandscapeExtent(int32& MinX, int32& MinY, int32& MaxX, int32& MaxY)
	{
		MinX = MinY = MAX_int32;
		MaxX = MaxY = -MAX_int32;
		XYtoComponentMap.Reset();
		ForEachLandscapeProxy(
			[&](ALandscapeProxy* Proxy)
			{
				const FIntRect& Rect = Proxy->StandInRect;
				MinX = std::min(MinX, Rect.Min.X), MinY = std::min(MinY, Rect.Min.Y), MaxX = std::max(MaxX, Rect.Max.X), MaxY = std::max(MaxY, Rect.Max.Y);
				for (int32 Y = Rect.Min.Y; Y < Rect.Max.Y; Y += Proxy->ComponentSizeQuads)
					for (int32 X = Rect.Min.X; X < Rect.Max.X; X += Proxy->ComponentSizeQuads)
						XYtoComponentMap.Add({X, Y});
				return true;
			});
		return MinX <= MaxX;
	}
	TMap<FIntPoint, bool> XYtoComponentMap;

	/** Calls Copy with the index of each loaded vertex. */
	void StandInForLoaded(int32 Width, TFunctionRef<void(int32)> Copy) const
	{
		ForEachLandscapeProxy(
			[&](ALandscapeProxy* Proxy)
			{
				for (int32 Y = Proxy->StandInRect.Min.Y; Y <= Proxy->StandInRect.Max.Y; ++Y)
					for (int32 X = Proxy->StandInRect.Min.X; X <= Proxy->StandInRect.Max.X; ++X)
						Copy(X + Y * Width);
				return true;
			});
	}
	ALandscape* StandInLandscape = nullptr;
	TArray<ALandscapeProxy*> StandInProxies;
	/** How often the proxies were made to follow the landscape. */
	int32 StandInFixups = 0;

private:
	TMap<FName, FLandscapeTargetLayerSettings> Layers;
};

// Seen in: Gaea2Unreal, VibeUE, LandscapeCombinator, Houdini, Epic API 5.5
class ALandscape : public ALandscapeProxy
{
	STAND_IN_CLASS(ALandscape, ALandscapeProxy)
	void Import(const FGuid&, int32 MinX, int32 MinY, int32 MaxX, int32 MaxY, int32 Sections, int32 Quads, const TMap<FGuid, TArray<uint16>>& Heights,
		const TCHAR*, const TMap<FGuid, TArray<FLandscapeImportLayerInfo>>& Layers, ELandscapeImportAlphamapType, const TArrayView<const FLandscapeLayer>&)
	{
		ComponentSizeQuads = Sections * Quads;
		check((Sections == 1 || Sections == 2) && Quads >= 7 && Quads <= 255 && (Quads & (Quads + 1)) == 0);
		check(MinX == 0 && MinY == 0 && MaxX % ComponentSizeQuads == 0 && MaxY % ComponentSizeQuads == 0 && GetActorLabel().IsEmpty());
		StandInSize = {MaxX + 1, MaxY + 1};
		StandInRect = {0, 0, MaxX, MaxY};
		StandInInfo.StandInLandscape = StandInLandscape = this;
		StandInInfo.StandInProxies = {this};
		StandInMerged = Heights[FGuid()];
		check(StandInMerged.Num() == StandInSize.X * StandInSize.Y);
		if (CreateLayer(u"Layer") == INDEX_NONE)
			return;
		StandInLayers[0].StandInHeights = StandInMerged;
		for (const FLandscapeImportLayerInfo& Layer : Layers[FGuid()])
		{
			check(Layer.LayerInfo && Layer.LayerData.Num() == StandInMerged.Num());
			StandInLayers[0].StandInWeights.Add(Layer.LayerInfo.Get(), Layer.LayerData);
		}
	}
	int32 GetLayerIndex(FName Name) const
	{
		return StandInLayers.IndexOfByPredicate([&](const FLandscapeLayer& Layer) { return Layer.StandInName == Name; });
	}
	int32 CreateLayer(FName Name)
	{
		if (!bCanHaveLayersContent || StandInLayers.Num() == 8)
			return INDEX_NONE;
		StandInLayers.AddDefaulted_GetRef().StandInName = Name;
		StandInLayers.Last().StandInHeights.Init(32768, StandInMerged.Num());
		return StandInLayers.Num() - 1;
	}
	void PostEditMove(bool bFinished) override { StandInInfo.StandInFixups += bFinished; }
	void RequestLayersContentUpdate(ELandscapeLayerUpdateMode) { bMergeRequested = true; }
	void ForceUpdateLayersContent()
	{
		check(StandInAccessors == 0);
		if (!std::exchange(bMergeRequested, false))
			return;
		for (int32 Index = 0; Index < StandInMerged.Num(); ++Index)
		{
			int32 Sum = 32768;
			for (const FLandscapeLayer& Layer : StandInLayers)
				Sum += FMath::RoundToInt32(double(Layer.StandInStrength()) * (Layer.StandInHeights[Index] - 32768));
			StandInMerged[Index] = uint16(FMath::Clamp(Sum, 0, 65535));
		}
	}
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	TArrayView<const FLandscapeLayer> GetLayers() const { return StandInLayers; }
	const FLandscapeLayer* GetLayerConst(int32 Index) const { return &StandInLayers[Index]; }
	void SetLayerName(int32 Index, const FName& Name) { StandInLayers[Index].StandInName = Name; }
#else
	TArray<ULandscapeEditLayerBase*> GetEditLayers()
	{
		TArray<ULandscapeEditLayerBase*> All;
		for (FLandscapeLayer& Layer : StandInLayers)
			All.Add(&Layer);
		return All;
	}
	ULandscapeEditLayerBase* GetEditLayer(int32 Index) { return &StandInLayers[Index]; }
#endif

	FIntPoint StandInSize;
	ULandscapeInfo StandInInfo;
	TArray<FLandscapeLayer> StandInLayers;
	TArray<uint16> StandInMerged;
	/** Null outside an editing scope. */
	FLandscapeLayer* StandInEditing = nullptr;
	int32 StandInAccessors = 0;

#if UE_VERSION_OLDER_THAN(5, 7, 0)
	bool bCanHaveLayersContent = false;

private:
#else
private:
	bool bCanHaveLayersContent = true;
#endif
	bool bMergeRequested = false;
};

inline ULandscapeInfo* ALandscapeProxy::GetLandscapeInfo() const
{
	return StandInLandscape ? &StandInLandscape->StandInInfo : nullptr;
}
inline TArray<FName> ALandscapeProxy::RetrieveTargetLayerNamesFromMaterials() const
{
	return LandscapeMaterial ? LandscapeMaterial->StandInLayerNames : TArray<FName>();
}

// Seen in: VibeUE, Houdini
class FScopedSetLandscapeEditingLayer
{
public:
	FScopedSetLandscapeEditingLayer(ALandscape* InLandscape, const FGuid& Guid) : Landscape(InLandscape)
	{
		Landscape->StandInEditing = Landscape->StandInLayers.FindByPredicate([&](const FLandscapeLayer& Layer) { return Layer.StandInGuid == Guid; });
	}
	~FScopedSetLandscapeEditingLayer() { Landscape->StandInEditing = nullptr; }

private:
	ALandscape* Landscape;
};
