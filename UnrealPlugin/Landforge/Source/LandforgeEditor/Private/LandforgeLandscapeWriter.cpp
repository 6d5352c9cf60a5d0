// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeLandscapeWriter.h"

#include "Engine/World.h"
#include "LandforgeBakeRecord.h"
#include "LandforgeEditorAccess.h"
#include "LandforgeEngineVersions.h"
#include "LandforgePaintPlan.h"
#include "LandscapeProxy.h"
#include "LandscapeSubsystem.h"
#include "Materials/MaterialInterface.h"
#include "UObject/UnrealType.h"

namespace Landforge
{
/** Edit layers add up, and each holds its part as an offset from this code. */
static constexpr int32 NoHeightChange = 32768;

static uint16 ToHeightCode(int32 Code)
{
	return static_cast<uint16>(FMath::Clamp(Code, 0, 65535));
}

static void RegisterPaintLayers(ALandscape& Landscape, const FLandforgePaintPlan& Paint)
{
	for (const FLandforgePaintLayer& Layer : Paint.Layers)
	{
		if (!Landscape.HasTargetLayer(Layer.Name))
		{
			Landscape.AddTargetLayer(Layer.Name, FLandscapeTargetLayerSettings(Layer.Asset));
		}
		else if (Landscape.GetLandscapeInfo()->GetLayerInfoByName(Layer.Name) != Layer.Asset)
		{
			Landscape.UpdateTargetLayer(Layer.Name, FLandscapeTargetLayerSettings(Layer.Asset));
		}
	}
	Landscape.GetLandscapeInfo()->UpdateLayerInfoMap(&Landscape);
}

static void RecordPaint(ULandforgeBakeRecord& Record, const FLandforgePaintPlan& Paint)
{
	Record.SimpleMaterial = Paint.bSimpleMaterial ? Paint.Material : nullptr;
	Record.PaintedLayers.Reset();
	for (const FLandforgePaintLayer& Layer : Paint.Layers)
	{
		Record.PaintedLayers.Add(Layer.Name);
	}
}

static void ImportLandscapeData(ALandscape& Landscape, FIntPoint Size, const FLandforgeLandscapeView& View, const FLandforgePaintPlan& Paint)
{
	// Import looks both up by the zero GUID.
	TMap<FGuid, TArray<uint16>> Heights;
	Heights.Add(FGuid()).Append(View.Heights.GetData(), View.Heights.Num());
	TMap<FGuid, TArray<FLandscapeImportLayerInfo>> Weights;
	TArray<FLandscapeImportLayerInfo>& Layers = Weights.Add(FGuid());
	for (const FLandforgePaintLayer& Layer : Paint.Layers)
	{
		FLandscapeImportLayerInfo& Imported = Layers.AddDefaulted_GetRef();
		Imported.LayerName = Layer.Name;
		Imported.LayerInfo = Layer.Asset;
		Imported.LayerData = Layer.MakeWeights(View.Heights.Num());
	}
	Landscape.Import(FGuid::NewGuid(), 0, 0, Size.X - 1, Size.Y - 1, View.SectionsPerSide, View.QuadsPerSection, Heights, nullptr, Weights,
		ELandscapeImportAlphamapType::Additive, TArrayView<const FLandscapeLayer>());
}

ALandscape* CreateLandscape(
	UWorld& World, FIntPoint Size, const FLandforgeLandscapeView& View, const FLandforgePaintPlan& Paint, const FLandforgeLandscapeOptions& Options)
{
	ALandscape* Landscape = World.SpawnActor<ALandscape>(Options.Origin + View.Location, FRotator::ZeroRotator);
	if (!Landscape)
	{
		return nullptr;
	}
	EnableEditLayers(*Landscape);
	Landscape->LandscapeMaterial = Paint.Material;
	Landscape->SetActorRelativeScale3D(View.Scale);
	ImportLandscapeData(*Landscape, Size, View, Paint);
	ULandscapeInfo* Info = Landscape->GetLandscapeInfo();
	if (!Info || !GetEditLayerGuid(*Landscape, 0).IsValid())
	{
		World.EditorDestroyActor(Landscape, true);
		return nullptr;
	}
	Info->UpdateLayerInfoMap(Landscape);
	Landscape->RegisterAllComponents();
	RegisterPaintLayers(*Landscape, Paint);
	RenameEditLayer(*Landscape, 0, FName(TEXT("Landforge")));
	Landscape->CreateLayer(FName(TEXT("Sculpting")));
	Landscape->SetActorLabel(TEXT("Landforge Landscape"));

	ULandforgeBakeRecord* Record = NewObject<ULandforgeBakeRecord>(Landscape, FName(TEXT("Landforge")), RF_Transactional);
	Record->LandscapeId = FGuid::NewGuid();
	Record->EditLayer = GetEditLayerGuid(*Landscape, 0);
	Record->Size = Size;
	Record->AboveSeaCm = View.Location.Z;
	RecordPaint(*Record, Paint);
	Landscape->AddInstanceComponent(Record);
	Record->RegisterComponent();

	ULandscapeSubsystem* Subsystem = World.GetSubsystem<ULandscapeSubsystem>();
	if (Subsystem && Subsystem->IsGridBased())
	{
		Subsystem->ChangeGridSize(Info, static_cast<uint32>(FMath::Clamp(Options.ComponentsPerProxy, 1, 16)));
	}
	return Landscape;
}

static void WriteLayerHeights(ALandscape& Landscape, const FIntRect& Extent, const uint16* Heights)
{
	FHeightmapAccessor<false> Accessor(Landscape.GetLandscapeInfo());
	Accessor.SetData(Extent.Min.X, Extent.Min.Y, Extent.Max.X, Extent.Max.Y, Heights);
	Accessor.Flush();
}

/** Accessors hold locks on textures, so none may be alive. */
static void MergeEditLayers(ALandscape& Landscape)
{
	Landscape.RequestLayersContentUpdate(ELandscapeLayerUpdateMode::Update_All);
	Landscape.ForceUpdateLayersContent();
}

void RewriteLandscape(ALandscape& Landscape, const FLandforgeLandscapeView& View, const FLandforgePaintPlan& Paint, bool bNewRange)
{
	ULandforgeBakeRecord& Record = *ULandforgeBakeRecord::Of(&Landscape);
	ULandscapeInfo& Info = *Landscape.GetLandscapeInfo();
	Info.ForEachLandscapeProxy(
		[](ALandscapeProxy* Proxy)
		{
			Proxy->Modify();
			return true;
		});
	Landscape.Modify();
	Record.Modify();
	if (bNewRange)
	{
		const FVector Scale = Landscape.GetActorScale3D();
		Landscape.SetActorLocation(Record.GetMapToLevel().TransformPosition(View.Location));
		Landscape.SetActorScale3D(FVector(Scale.X, Scale.Y, View.Scale.Z));
		Record.AboveSeaCm = View.Location.Z;
		Info.FixupProxiesTransform();
	}
	if (Landscape.LandscapeMaterial.Get() != Paint.Material)
	{
		// Only an event that names the property passes the material on to the streaming proxies.
		Landscape.LandscapeMaterial = Paint.Material;
		FPropertyChangedEvent Event(FindFProperty<FProperty>(ALandscapeProxy::StaticClass(), GET_MEMBER_NAME_CHECKED(ALandscapeProxy, LandscapeMaterial)));
		Landscape.PostEditChangeProperty(Event);
	}
	RegisterPaintLayers(Landscape, Paint);

	// A layer that the last bake painted and this one does not is written too, with no weight.
	TArray<FLandforgePaintLayer> Layers = Paint.Layers;
	for (const FName& Name : Record.PaintedLayers)
	{
		ULandscapeLayerInfoObject* Asset = Landscape.GetLandscapeInfo()->GetLayerInfoByName(Name);
		if (Asset && !Layers.ContainsByPredicate([&Name](const FLandforgePaintLayer& Layer) { return Layer.Name == Name; }))
		{
			Layers.AddDefaulted_GetRef().Asset = Asset;
		}
	}
	{
		const FScopedSetLandscapeEditingLayer Scope(&Landscape, Record.EditLayer);
		WriteLayerHeights(Landscape, FIntRect(0, 0, Record.Size.X - 1, Record.Size.Y - 1), View.Heights.GetData());
		for (const FLandforgePaintLayer& Layer : Layers)
		{
			TArray<uint8> Weights = Layer.MakeWeights(View.Heights.Num());
			WriteWeights(*Landscape.GetLandscapeInfo(), *Layer.Asset, Record.Size, Weights);
		}
	}
	RecordPaint(Record, Paint);
	MergeEditLayers(Landscape);
}

bool HasEditLayer(ALandscape& Landscape, const FGuid& Layer)
{
	for (int32 Index = 0; GetEditLayerGuid(Landscape, Index).IsValid(); ++Index)
	{
		if (GetEditLayerGuid(Landscape, Index) == Layer)
		{
			return true;
		}
	}
	return false;
}

bool GetWholeExtent(const ALandscape& Landscape, FIntRect& Out)
{
	ULandscapeInfo* Info = Landscape.GetLandscapeInfo();
	if (!Info || !Info->GetLandscapeExtent(Out.Min.X, Out.Min.Y, Out.Max.X, Out.Max.Y))
	{
		return false;
	}
	return Info->XYtoComponentMap.Num() == (Out.Width() / Landscape.ComponentSizeQuads) * (Out.Height() / Landscape.ComponentSizeQuads);
}

/** An invalid GUID reads the merged heights. */
static TArray<uint16> ReadLayerHeights(ALandscape& Landscape, const FIntRect& Extent, const FGuid& Layer)
{
	TArray<uint16> Heights;
	Heights.SetNumZeroed((Extent.Width() + 1) * (Extent.Height() + 1));
	const FScopedSetLandscapeEditingLayer Scope(&Landscape, Layer);
	FLandscapeEditDataInterface Reader(Landscape.GetLandscapeInfo());
	Reader.SetShouldDirtyPackage(false);
	Reader.GetHeightDataFast(Extent.Min.X, Extent.Min.Y, Extent.Max.X, Extent.Max.Y, Heights.GetData(), 0);
	return Heights;
}

TArray<uint16> ReadHeightsWithout(ALandscape& Landscape, const FIntRect& Extent, FName EditLayer)
{
	Landscape.ForceUpdateLayersContent();
	TArray<uint16> Heights = ReadLayerHeights(Landscape, Extent, FGuid());
	const int32 LayerIndex = Landscape.GetLayerIndex(EditLayer);
	if (LayerIndex != INDEX_NONE)
	{
		const TArray<uint16> Offsets = ReadLayerHeights(Landscape, Extent, GetEditLayerGuid(Landscape, LayerIndex));
		for (int32 Index = 0; Index < Heights.Num(); ++Index)
		{
			Heights[Index] = ToHeightCode(Heights[Index] - (Offsets[Index] - NoHeightChange));
		}
	}
	return Heights;
}

bool WriteHeightChange(ALandscape& Landscape, const FIntRect& Extent, FName EditLayer, const TArray<uint16>& From, TArrayView<const uint16> To)
{
	Landscape.Modify();
	const int32 Existing = Landscape.GetLayerIndex(EditLayer);
	const int32 LayerIndex = Existing != INDEX_NONE ? Existing : Landscape.CreateLayer(EditLayer);
	if (LayerIndex == INDEX_NONE)
	{
		return false;
	}
	TArray<uint16> Offsets;
	Offsets.SetNumUninitialized(From.Num());
	for (int32 Index = 0; Index < From.Num(); ++Index)
	{
		Offsets[Index] = ToHeightCode(NoHeightChange + To[Index] - From[Index]);
	}
	{
		const FScopedSetLandscapeEditingLayer Scope(&Landscape, GetEditLayerGuid(Landscape, LayerIndex));
		WriteLayerHeights(Landscape, Extent, Offsets.GetData());
	}
	MergeEditLayers(Landscape);
	return true;
}
}
