// Copyright the Landforge authors. MIT OR Apache-2.0.

// After each bake, gives every river, lake and sea of the landscape a body of the Water plugin.

#include "ActorFactories/ActorFactory.h"
#include "Components/SplineComponent.h"
#include "CoreMinimal.h"
#include "Editor.h"
#include "EngineUtils.h"
#include "LandforgeBakeRecord.h"
#include "LandforgeEngineVersions.h"
#include "LandforgeFeature.h"
#include "LandforgeLevel.h"
#include "LandforgeModule.h"
#include "Modules/ModuleManager.h"
#include "ProceduralMeshComponent.h"
#include "WaterBodyActor.h"
#include "WaterBodyComponent.h"
#include "WaterBodyLakeActor.h"
#include "WaterBodyOceanActor.h"
#include "WaterBodyOceanComponent.h"
#include "WaterBodyRiverActor.h"
#include "WaterSplineComponent.h"
#include "WaterSplineMetadata.h"
#include "WaterZoneActor.h"

namespace LandforgeWater
{
/** The Water plugin builds a mesh for each segment of a river, so a point to a cell would be too many. */
static constexpr int32 RiverPointStride = 3;

static UClass* BodyClassOf(ELandforgeFeatureKind Kind)
{
	switch (Kind)
	{
	case ELandforgeFeatureKind::River:
		return AWaterBodyRiver::StaticClass();
	case ELandforgeFeatureKind::Lake:
		return AWaterBodyLake::StaticClass();
	case ELandforgeFeatureKind::Sea:
		return AWaterBodyOcean::StaticClass();
	default:
		return nullptr;
	}
}

/** Through the editor's factory, which gives the body its materials and waves. */
static AWaterBody* SpawnBody(UClass* Class, const ALandforgeFeature& Feature)
{
	// The beds are already cut. This cannot wait until after the spawn, by when the landscape has a water brush.
	FActorSpawnParameters Parameters;
	Landforge::SetPreSpawnHook(Parameters,
		[](AActor* Actor)
		{
			if (UWaterBodyComponent* Component = CastChecked<AWaterBody>(Actor)->GetWaterBodyComponent())
			{
				Component->bAffectsLandscape = false;
			}
		});
	UActorFactory* Factory = GEditor->FindActorFactoryForActorClass(Class);
	return Factory ? Cast<AWaterBody>(Factory->CreateActor(Class, Feature.GetLevel(), FTransform(Feature.GetActorLocation()), Parameters)) : nullptr;
}

/** Water is drawn only inside a zone. One that is large enough is left as it is. */
static void CoverWithZone(ALandscape& Landscape, const FVector& Centre, const FVector2D& Size)
{
	TActorIterator<AWaterZone> Existing(Landscape.GetWorld());
	AWaterZone* Zone = Existing ? *Existing : Landscape.GetWorld()->SpawnActor<AWaterZone>();
	if (Zone && (Zone->GetZoneExtent().X < Size.X || Zone->GetZoneExtent().Y < Size.Y))
	{
		Zone->Modify();
		Zone->SetActorLocation(Centre);
		Zone->SetZoneExtent(Size);
	}
}

static void ShapeBody(AWaterBody& Body, const ALandforgeFeature& Feature)
{
	const bool bRiver = Feature.Info.Kind == ELandforgeFeatureKind::River;
	const int32 Count = Feature.Spline->GetNumberOfSplinePoints();
	TArray<int32> Kept;
	TArray<FVector> Points;
	for (int32 Index = 0; Index < Count; ++Index)
	{
		if (!bRiver || Index % RiverPointStride == 0 || Index == Count - 1)
		{
			Kept.Add(Index);
			Points.Add(Feature.Spline->GetLocationAtSplinePoint(Index, ESplineCoordinateSpace::World));
		}
	}
	UWaterSplineComponent* Spline = Body.GetWaterSpline();
	UWaterSplineMetadata* Metadata = Body.GetWaterBodyComponent()->GetWaterSplineMetadata();
	Body.SetActorLocation(Feature.GetActorLocation());
	Metadata->Modify();
	Spline->SetSplinePoints(Points, ESplineCoordinateSpace::World, true);
	Metadata->Fixup(Points.Num(), Spline);
	for (int32 Index = 0; bRiver && Index < Kept.Num() && Feature.Info.WidthsCm.IsValidIndex(Kept[Index]); ++Index)
	{
		const float Width = Feature.Info.WidthsCm[Kept[Index]];
		const float Depth = Feature.Info.DepthsCm[Kept[Index]];
		Metadata->RiverWidth.Points[Index].OutVal = Width;
		Metadata->Depth.Points[Index].OutVal = Depth;
		Metadata->WaterVelocityScalar.Points[Index].OutVal = Feature.Info.SpeedsCm[Kept[Index]];
		Spline->SetScaleAtSplinePoint(Index, FVector(Width, Depth, 1.0), false);
	}
	Spline->UpdateSpline();
}

/** An ocean's spline outlines the island that it leaves dry. Ours has none, since the land itself rises above it. */
static void ShapeOcean(AWaterBody& Body, const FVector& Centre, const FVector2D& Size)
{
	TArray<FVector> Points;
	Points.Init(FVector::ZeroVector, 4);
	Body.SetActorLocation(Centre);
	Body.GetWaterSpline()->SetSplinePoints(Points, ESplineCoordinateSpace::Local, true);
	if (UWaterBodyOceanComponent* Ocean = Cast<UWaterBodyOceanComponent>(Body.GetWaterBodyComponent()))
	{
		Ocean->SetCollisionExtents(FVector(Size.X / 2.0, Size.Y / 2.0, Ocean->GetCollisionExtents().Z));
		Ocean->FillWaterZoneWithOcean();
	}
}

/** The bodies of an earlier bake, by the tag that names their feature. */
static TMap<FName, AWaterBody*> FindBodies(UWorld& World, const FString& TagPrefix)
{
	TMap<FName, AWaterBody*> Bodies;
	for (TActorIterator<AWaterBody> It(&World); It; ++It)
	{
		for (const FName& Tag : It->Tags)
		{
			if (Tag.ToString().StartsWith(TagPrefix) && !Bodies.Contains(Tag))
			{
				Bodies.Add(Tag, *It);
			}
		}
	}
	return Bodies;
}

static void MakeBodies(ALandscape* Landscape)
{
	UWorld& World = *Landscape->GetWorld();
	FString Error;
	if (!Landforge::LoadEveryActor(World, AWaterBody::StaticClass(), Error))
	{
		UE_LOG(LogLandforge, Warning, TEXT("The water bodies were not updated. %s"), *Error);
		return;
	}
	const ULandforgeBakeRecord& Record = *ULandforgeBakeRecord::Of(Landscape);
	const FVector2D Size = FVector2D(Record.Size.X - 1, Record.Size.Y - 1) * Landscape->GetActorScale3D().X;
	const FVector Centre = Record.GetMapToLevel().TransformPosition(FVector(Size.X / 2.0, Size.Y / 2.0, 0.0));
	const FString TagPrefix = TEXT("LandforgeWater.") + Record.LandscapeId.ToString();
	TMap<FName, AWaterBody*> Earlier = FindBodies(World, TagPrefix);
	for (ALandforgeFeature* Feature : Landforge::FindFeatures(*Landscape))
	{
		UClass* Class = BodyClassOf(Feature->Info.Kind);
		if (!Class)
		{
			continue;
		}
		CoverWithZone(*Landscape, Centre, Size);
		const FName Tag(*FString::Printf(TEXT("%s.%s.%d"), *TagPrefix, *Class->GetName(), Feature->Info.Id));
		AWaterBody* Body = nullptr;
		if (!Earlier.RemoveAndCopyValue(Tag, Body))
		{
			Body = SpawnBody(Class, *Feature);
			if (!Body)
			{
				UE_LOG(LogLandforge, Warning, TEXT("The Water plugin could not place a body for %s."), *Feature->GetActorLabel());
				continue;
			}
			Body->Tags.Add(Tag);
			Body->SetActorLabel(Feature->GetActorLabel() + TEXT(" Water"));
			Body->SetFolderPath(FName(TEXT("Landforge/Water Bodies")));
		}
		Body->Modify();
		Body->GetWaterSpline()->Modify();
		if (Feature->Info.Kind == ELandforgeFeatureKind::Sea)
		{
			ShapeOcean(*Body, Centre, Size);
		}
		else
		{
			ShapeBody(*Body, *Feature);
		}
		FOnWaterBodyChangedParams Change;
		Change.bShapeOrPositionChanged = true;
		Change.bUserTriggered = true;
		Body->GetWaterBodyComponent()->OnWaterBodyChanged(Change);
		Body->GetWaterBodyComponent()->UpdateWaterBodyRenderData();

		// The bake has just rebuilt the simple surface, and will again if this plugin is switched off.
		Feature->Surface->ClearAllMeshSections();
	}
	for (const TPair<FName, AWaterBody*>& Gone : Earlier)
	{
		World.EditorDestroyActor(Gone.Value, true);
	}
}
}

class FLandforgeWaterModule : public IModuleInterface
{
public:
	virtual void StartupModule() override { Handle = Landforge::OnLandscapePlaced().AddStatic(&LandforgeWater::MakeBodies); }
	virtual void ShutdownModule() override { Landforge::OnLandscapePlaced().Remove(Handle); }

private:
	FDelegateHandle Handle;
};

IMPLEMENT_MODULE(FLandforgeWaterModule, LandforgeWater)
