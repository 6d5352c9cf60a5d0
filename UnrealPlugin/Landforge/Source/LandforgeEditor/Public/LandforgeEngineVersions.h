// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// Every call that differs between Unreal 5.5, 5.6, 5.7 and 5.8.

#include "CoreMinimal.h"
#include "Landscape.h"
#include "LandscapeEdit.h"
#include "LandscapeEditLayer.h"
#include "LandscapeEditTypes.h"
#include "LandscapeInfo.h"
#include "LandscapeLayerInfoObject.h"
#include "Misc/EngineVersionComparison.h"

#if UE_VERSION_OLDER_THAN(5, 5, 0)
#error "Landforge needs Unreal Engine 5.5 or newer."
#endif

namespace Landforge
{
/** Call it before Import. */
inline void EnableEditLayers(ALandscape& Landscape)
{
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	Landscape.bCanHaveLayersContent = true;
#endif
}

inline bool HasEditLayers(const ALandscape& Landscape)
{
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	return Landscape.bCanHaveLayersContent;
#else
	return true;
#endif
}

inline int32 CountEditLayers(ALandscape& Landscape)
{
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	return Landscape.GetLayers().Num();
#else
	return Landscape.GetEditLayers().Num();
#endif
}

inline FGuid GetEditLayerGuid(ALandscape& Landscape, int32 Index)
{
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	return Landscape.GetLayerConst(Index)->Guid;
#else
	return Landscape.GetEditLayer(Index)->GetGuid();
#endif
}

/** How much of the layer's heights the merged ones hold: its alpha, or 0 while it is hidden. */
inline float GetEditLayerStrength(ALandscape& Landscape, int32 Index)
{
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	const FLandscapeLayer* Layer = Landscape.GetLayerConst(Index);
	return Layer->bVisible ? Layer->HeightmapAlpha : 0.0f;
#else
	const ULandscapeEditLayerBase* Layer = Landscape.GetEditLayer(Index);
	return Layer->IsVisible() ? Layer->GetAlphaForTargetType(ELandscapeToolTargetType::Heightmap) : 0.0f;
#endif
}

inline void RenameEditLayer(ALandscape& Landscape, int32 Index, FName Name)
{
#if UE_VERSION_OLDER_THAN(5, 6, 0)
	Landscape.SetLayerName(Index, Name);
#else
	Landscape.GetEditLayer(Index)->SetName(Name, true);
#endif
}

inline FName GetPaintLayerName(const ULandscapeLayerInfoObject& Layer)
{
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	return Layer.LayerName;
#else
	return Layer.GetLayerName();
#endif
}

inline void SetUpPaintLayer(ULandscapeLayerInfoObject& Layer, FName Name, bool bBlended)
{
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	Layer.LayerName = Name;
	Layer.bNoWeightBlend = !bBlended;
#else
	Layer.SetLayerName(Name, false);
	Layer.SetBlendMethod(bBlended ? ELandscapeTargetLayerBlendMethod::FinalWeightBlending : ELandscapeTargetLayerBlendMethod::None, false);
#endif
}

/** Writes one paint layer of the edit layer that is being edited. */
inline void WriteWeights(ULandscapeInfo& Info, ULandscapeLayerInfoObject& Layer, FIntPoint Size, TArray<uint8>& Weights)
{
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	// Painting a blended layer takes weight from the others. Ours already sum to 255, so the accessor is made while the
	// layer passes for unblended.
	const bool bWasUnblended = Layer.bNoWeightBlend != 0;
	Layer.bNoWeightBlend = true;
	FAlphamapAccessor<false, false> Accessor(&Info, &Layer);
	Layer.bNoWeightBlend = bWasUnblended;
#else
	TAlphamapAccessor<false> Accessor(&Info, &Layer);
#endif
	Accessor.SetData(0, 0, Size.X - 1, Size.Y - 1, Weights.GetData(), ELandscapeLayerPaintingRestriction::None);
	Accessor.Flush();
}

/** The engine has mended this member's spelling, so the compiler is asked which it has. */
template <class ParametersType>
auto PreSpawnHookOf(ParametersType& Parameters, int) -> decltype((Parameters.CustomPreSpawnInitialization))
{
	return Parameters.CustomPreSpawnInitialization;
}

template <class ParametersType>
auto PreSpawnHookOf(ParametersType& Parameters, long) -> decltype((Parameters.CustomPreSpawnInitalization))
{
	return Parameters.CustomPreSpawnInitalization;
}

template <class ParametersType>
void SetPreSpawnHook(ParametersType& Parameters, TFunction<void(AActor*)> Hook)
{
	PreSpawnHookOf(Parameters, 0) = MoveTemp(Hook);
}
}
