// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Writers/LandforgePaintPlan.h"

#include "EngineUtils.h"
#include "LandforgeBakeRecord.h"
#include "LandforgeEditorAccess.h"
#include "LandforgeEngineCalls.h"
#include "LandscapeGrassType.h"
#include "Materials/Material.h"
#include "Materials/MaterialInterface.h"
#include "PhysicalMaterials/PhysicalMaterial.h"
#include "UObject/UnrealType.h"
#include "Writers/LandforgeAssets.h"
#include "Writers/LandforgeGroundMaterial.h"

namespace Landforge
{
static FString ListNames(const TArray<FName>& Names)
{
	TArray<FString> Texts;
	for (const FName& Name : Names)
	{
		Texts.Add(Name.ToString());
	}
	return Texts.IsEmpty() ? FString(TEXT("none")) : FString::Join(Texts, TEXT(", "));
}

/** The engine tells this only of a landscape's own material, so the class's default object holds it for a moment. */
static TArray<FName> GetMaterialLayers(UMaterialInterface* Material)
{
	ALandscape* Holder = GetMutableDefault<ALandscape>();
	UMaterialInterface* Before = Holder->LandscapeMaterial;
	Holder->LandscapeMaterial = Material;
	TArray<FName> Names = Holder->RetrieveTargetLayerNamesFromMaterials();
	Holder->LandscapeMaterial = Before;

	// The layer that cuts holes is no paint layer.
	Names.RemoveAll([](const FName& Name) { return Name.ToString().StartsWith(TEXT("__")); });
	return Names;
}

static ULandscapeLayerInfoObject* FindLayerOfLandscape(const ALandscape* Landscape, FName Name)
{
	const ULandscapeInfo* Info = Landscape ? Landscape->GetLandscapeInfo() : nullptr;
	return Info ? Info->GetLayerInfoByName(Name) : nullptr;
}

/** A landscape must keep the asset that it has for a name, since its weights are stored against that asset. */
static ULandscapeLayerInfoObject* FindLayerAsset(UWorld& World, const ALandscape* Landscape, const FLandforgeLandscapeOptions& Options, FName Name)
{
	ULandscapeLayerInfoObject* Found = FindLayerOfLandscape(Landscape, Name);
	for (ULandscapeLayerInfoObject* Given : Options.LayerAssets)
	{
		Found = !Found && Given && GetPaintLayerName(*Given) == Name ? Given : Found;
	}
	for (TActorIterator<ALandscape> It(&World); It && !Found; ++It)
	{
		Found = FindLayerOfLandscape(*It, Name);
	}
	return Found;
}
}

TArray<uint8> FLandforgePaintLayer::MakeWeights(int32 VertexCount) const
{
	TArray<uint8> Weights;
	Weights.SetNumZeroed(VertexCount);
	uint8* Sums = Weights.GetData();
	for (const TArrayView<const uint8>& Source : Sources)
	{
		const uint8* Parts = Source.GetData();
		for (int32 Index = 0; Index < VertexCount; ++Index)
		{
			Sums[Index] = static_cast<uint8>(Sums[Index] + Parts[Index]);
		}
	}
	return Weights;
}

bool FLandforgePaintPlan::Make(const FLandforgeWorldData& Data, const FLandforgeLandscapeView& View, const ALandscape* Landscape,
	const FLandforgeLandscapeOptions& Options, FString& OutError)
{
	Material = Options.Material;
	const ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(Landscape);
	const bool bPaints = Options.bPaintLayers && !View.Layers.IsEmpty();
	if (!Material && Record && Landscape->LandscapeMaterial.Get() != Record->SimpleMaterial.Get())
	{
		Material = Landscape->LandscapeMaterial;
	}
	bSimpleMaterial = !Material && bPaints;
	if (bPaints && !AddPaintLayers(Data, View, Options, OutError))
	{
		return false;
	}
	TArray<FName> Masks = Options.Masks;
	for (const FName& Mask : Landforge::GetShadingMasks())
	{
		if (bSimpleMaterial && Data.GetMaskNames().Contains(Mask))
		{
			Masks.Add(Mask);
		}
	}
	for (const FName& Mask : Masks)
	{
		const int32 Index = Data.GetMaskNames().IndexOfByKey(Mask);
		if (Index == INDEX_NONE)
		{
			OutError = FString::Printf(TEXT("There is no mask %s. The masks are: %s."), *Mask.ToString(), *Landforge::ListNames(Data.GetMaskNames()));
			return false;
		}
		const FName Name = Landforge::GetMaskLayerName(Data.GetMaskNames()[Index]);
		if (!Layers.ContainsByPredicate([Name](const FLandforgePaintLayer& Layer) { return Layer.Name == Name; }))
		{
			FLandforgePaintLayer& Layer = Layers.AddDefaulted_GetRef();
			Layer.Name = Name;
			Layer.bBlended = false;
			Layer.Sources.Add(View.Masks[Index]);
		}
	}
	return true;
}

bool FLandforgePaintPlan::AddPaintLayers(
	const FLandforgeWorldData& Data, const FLandforgeLandscapeView& View, const FLandforgeLandscapeOptions& Options, FString& OutError)
{
	using namespace Landforge;

	const TArray<FName> Available = Material ? GetMaterialLayers(Material) : TArray<FName>();
	if (Material && Available.IsEmpty())
	{
		Warnings.Add(FString::Printf(TEXT("The material %s has no landscape layers, so the landscape got heights alone."), *Material->GetName()));
		return true;
	}
	for (const TPair<FName, FName>& Pair : Options.LayerNames)
	{
		if (!Data.GetLayerNames().Contains(Pair.Key))
		{
			Warnings.Add(FString::Printf(TEXT("Layer Names has %s, which is no layer of the recipe."), *Pair.Key.ToString()));
		}
	}
	TArray<FName> Missing;
	for (int32 Index = 0; Index < View.Layers.Num(); ++Index)
	{
		const FName Mapped = Options.LayerNames.FindRef(Data.GetLayerNames()[Index]);
		const FName Name = Mapped.IsNone() ? Data.GetLayerNames()[Index] : Mapped;
		if (Material && !Available.Contains(Name))
		{
			Missing.AddUnique(Name);
		}
		FLandforgePaintLayer* Layer = Layers.FindByPredicate([Name](const FLandforgePaintLayer& Each) { return Each.Name == Name; });
		if (!Layer)
		{
			Layer = &Layers.AddDefaulted_GetRef();
			Layer->Name = Name;
			Colors.Add(Data.GetLayerColors()[Index]);
		}
		Layer->Sources.Add(View.Layers[Index]);
	}
	if (!Missing.IsEmpty())
	{
		OutError = FString::Printf(
			TEXT(
				"The material %s has no layer for: %s. Its layers are: %s. Match them in Layer Names, rename them in the recipe, or clear Paint Layers for heights alone."),
			*Material->GetName(), *ListNames(Missing), *ListNames(Available));
	}
	return Missing.IsEmpty();
}

void FLandforgePaintPlan::GetLayerAssets(UWorld& World, const ALandscape* Landscape, const FLandforgeLandscapeOptions& Options)
{
	using namespace Landforge;

	// New assets take the method of those that are adopted, or they would not blend with them.
	TOptional<EPaintBlend> Adopted;
	for (FLandforgePaintLayer& Layer : Layers)
	{
		Layer.Asset = FindLayerAsset(World, Landscape, Options, Layer.Name);
		if (!Adopted.IsSet() && Layer.bBlended && Layer.Asset && GetPaintBlend(*Layer.Asset) != EPaintBlend::None)
		{
			Adopted = GetPaintBlend(*Layer.Asset);
		}
	}
	const EPaintBlend Shared = Adopted.IsSet() ? Adopted.GetValue() : BestPaintBlend;
	if (Shared != BestPaintBlend)
	{
		Warnings.Add(
			TEXT("Paint on another edit layer cannot cover the baked paint. Set the Blend Method of every paint layer's asset to Advanced Weight Blending."));
	}
	for (FLandforgePaintLayer& Layer : Layers)
	{
		const EPaintBlend Wanted = Layer.bBlended ? Shared : EPaintBlend::None;
		if (!Layer.Asset)
		{
			Layer.Asset = GetPaintLayerAsset(Options.AssetFolder, Layer.Name, Wanted);
		}
		else if (GetPaintBlend(*Layer.Asset) != Wanted)
		{
			const TCHAR* Fault = Layer.bBlended ? TEXT("does not blend as the other paint layers do") : TEXT("holds a mask, so it should not blend");
			Warnings.Add(FString::Printf(TEXT("The layer asset %s %s."), *Layer.Asset->GetName(), Fault));
		}
	}
}

void FLandforgePaintPlan::GetOwnMaterial(const ALandscape* Landscape, const FLandforgeLandscapeOptions& Options)
{
	UMaterialInterface* Earlier = Landscape ? Landscape->LandscapeMaterial.Get() : nullptr;
	const TArray<FName> EarlierLayers = Earlier ? Landforge::GetMaterialLayers(Earlier) : TArray<FName>();

	// A level from 0.1.0 has a plain material, which its artist may have changed. It stays for as long as it serves.
	bool bKeepsEarlier = Cast<UMaterial>(Earlier) != nullptr && Options.Grass.IsEmpty();
	TArray<FLandforgeGroundLayer> Ground;
	for (int32 Index = 0; Index < Colors.Num(); ++Index)
	{
		FLandforgeGroundLayer& Layer = Ground.AddDefaulted_GetRef();
		Layer.Name = Layers[Index].Name;
		Layer.Color = Colors[Index];
		Layer.Grass = Options.Grass.FindRef(Layer.Name);
		bKeepsEarlier = bKeepsEarlier && EarlierLayers.Contains(Layer.Name);
	}
	Material = bKeepsEarlier ? Earlier : Landforge::GetGroundMaterial(Options.AssetFolder, Ground, Earlier);
}

void FLandforgePaintPlan::GetAssets(UWorld& World, const ALandscape* Landscape, const FLandforgeLandscapeOptions& Options)
{
	GetLayerAssets(World, Landscape, Options);
	if (bSimpleMaterial)
	{
		GetOwnMaterial(Landscape, Options);
	}
	else if (!Options.Grass.IsEmpty())
	{
		Warnings.Add(TEXT("Grass is only for the material that Landforge makes. Give your own a Landscape Grass Output node."));
	}
	TArray<FName> Named;
	Options.Grass.GenerateKeyArray(Named);
	for (const TPair<FName, TObjectPtr<UPhysicalMaterial>>& Pair : Options.PhysicalMaterials)
	{
		Named.AddUnique(Pair.Key);
	}
	for (const FName& Name : Named)
	{
		if (!Layers.ContainsByPredicate([&Name](const FLandforgePaintLayer& Layer) { return Layer.bBlended && Layer.Name == Name; }))
		{
			Warnings.Add(FString::Printf(TEXT("Grass or Physical Materials has %s, which is no paint layer of the landscape."), *Name.ToString()));
		}
	}
}

void FLandforgePaintPlan::SetPhysicalMaterials(const FLandforgeLandscapeOptions& Options) const
{
	// Only some versions let the member be reached from outside.
	FObjectProperty* Property = FindFProperty<FObjectProperty>(ULandscapeLayerInfoObject::StaticClass(), FName(TEXT("PhysMaterial")));
	for (const FLandforgePaintLayer& Layer : Layers)
	{
		UPhysicalMaterial* Wanted = Options.PhysicalMaterials.FindRef(Layer.Name);
		if (Property && Wanted && Property->GetObjectPropertyValue_InContainer(Layer.Asset) != Wanted)
		{
			Layer.Asset->Modify();
			Property->SetObjectPropertyValue_InContainer(Layer.Asset, Wanted);
			FPropertyChangedEvent Event(Property);
			static_cast<UObject*>(Layer.Asset)->PostEditChangeProperty(Event);
		}
	}
}
