// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Writers/LandforgeFeatureWriter.h"

#include "Components/SplineComponent.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "LandforgeBakeRecord.h"
#include "LandforgeFeatureShape.h"
#include "LandforgeLevel.h"
#include "LandforgeMeshData.h"
#include "LandforgeWorldData.h"
#include "Landscape.h"
#include "Materials/MaterialInterface.h"
#include "ProceduralMeshComponent.h"

namespace Landforge
{
static FString FeatureKindName(ELandforgeFeatureKind Kind)
{
	const TCHAR* const Names[] = {TEXT("River"), TEXT("Lake"), TEXT("Sea"), TEXT("Settlement"), TEXT("Road")};
	return Names[static_cast<int32>(Kind)];
}

/** A window may cut a line into pieces with one uid, which are taken in order. An actor from 0.1.0 has only its id. */
static ALandforgeFeature* TakeEarlierFeature(TArray<ALandforgeFeature*>& Earlier, const FLandforgeFeatureInfo& Info)
{
	const int32 Index = Earlier.IndexOfByPredicate([&Info](const ALandforgeFeature* Each)
		{ return Each->Info.Kind == Info.Kind && (Each->Info.Uid == 0 ? Each->Info.Id == Info.Id : Each->Info.Uid == Info.Uid); });
	if (Index == INDEX_NONE)
	{
		return nullptr;
	}
	ALandforgeFeature* Feature = Earlier[Index];
	Earlier.RemoveAt(Index);
	return Feature;
}

static FString FeatureLabel(const FLandforgeFeatureInfo& Info)
{
	return Info.Name.IsEmpty() ? FString::Printf(TEXT("%s %d"), *FeatureKindName(Info.Kind), Info.Id) : Info.Name;
}

static ALandforgeFeature* SpawnFeature(ALandscape& Landscape, const FLandforgeFeatureInfo& Info)
{
	FActorSpawnParameters Parameters;
	Parameters.OverrideLevel = Landscape.GetLevel();
	ALandforgeFeature* Feature = Landscape.GetWorld()->SpawnActor<ALandforgeFeature>(Parameters);
	if (Feature)
	{
		Feature->LandscapeId = ULandforgeBakeRecord::Of(&Landscape)->LandscapeId;
		Feature->SetActorLabel(FeatureLabel(Info));
		Feature->SetFolderPath(FName(*(TEXT("Landforge/") + FeatureKindName(Info.Kind))));
	}
	return Feature;
}

/** A label or a tag that is the user's own stays. */
static void DescribeFeature(ALandforgeFeature& Feature, const FLandforgeFeatureShape& Shape)
{
	if (Feature.GetActorLabel() == FeatureLabel(Feature.Info))
	{
		Feature.SetActorLabel(FeatureLabel(Shape.Info));
	}
	Feature.Info = Shape.Info;

	// PCG graphs pick actors by the actor's tags, and splines by the component's.
	for (TArray<FName>* Tags : {&Feature.Tags, &Feature.Spline->ComponentTags})
	{
		Tags->RemoveAll([](const FName& Tag) { return Tag.ToString().StartsWith(TEXT("Landforge.")); });
		Tags->Add(FName(*(TEXT("Landforge.") + FeatureKindName(Shape.Info.Kind))));
		Tags->Append(Shape.Tags);
	}
}

static void TraceFeature(USplineComponent& Spline, const FLandforgeFeatureShape& Shape)
{
	const ELandforgeFeatureKind Kind = Shape.Info.Kind;
	Spline.ClearSplinePoints(false);
	for (int32 Index = 0; Index < Shape.Points.Num(); ++Index)
	{
		Spline.AddSplinePoint(Shape.Points[Index] - Shape.Location, ESplineCoordinateSpace::Local, false);
		Spline.SetSplinePointType(Index, Kind == ELandforgeFeatureKind::Sea ? ESplinePointType::Linear : ESplinePointType::CurveClamped, false);
		Spline.SetScaleAtSplinePoint(Index, Shape.GetScaleAt(Index), false);
	}
	Spline.SetClosedLoop(Shape.IsLoop(), false);
	Spline.bSplineHasBeenEdited = true;
	Spline.UpdateSpline();
}

static bool MakeWaterMesh(const FLandforgeWorldData& Data, const FLandforgeFeatureInfo& Info, FLandforgeMeshData& Out, FString& OutError)
{
	switch (Info.Kind)
	{
	case ELandforgeFeatureKind::River:
		return FLandforgeMeshData::River(Data, Info.Id, Out, OutError);
	case ELandforgeFeatureKind::Lake:
		return FLandforgeMeshData::Lake(Data, Info.Id, Out, OutError);
	case ELandforgeFeatureKind::Sea:
		return FLandforgeMeshData::Sea(Data, Out, OutError);
	default:
		return true;
	}
}

FGuid ChooseLandscapeId(UWorld& World)
{
	TSet<FGuid> Taken;
	for (TActorIterator<ALandscape> It(&World); It; ++It)
	{
		if (const ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(*It))
		{
			Taken.Add(Record->LandscapeId);
		}
	}
	for (TActorIterator<ALandforgeFeature> It(&World); It; ++It)
	{
		if (It->LandscapeId.IsValid() && !Taken.Contains(It->LandscapeId) && It->GetLevel() == World.GetCurrentLevel())
		{
			return It->LandscapeId;
		}
	}
	return FGuid::NewGuid();
}

void PlaceFeatures(ALandscape& Landscape, const FLandforgeWorldData& Data, const TArray<FLandforgeFeatureShape>& Shapes, UMaterialInterface* WaterMaterial,
	TArray<FString>& OutWarnings)
{
	const ULandforgeBakeRecord& Record = *ULandforgeBakeRecord::Of(&Landscape);
	TArray<ALandforgeFeature*> Earlier = FindFeatures(Landscape);
	Earlier.Sort([](const ALandforgeFeature& A, const ALandforgeFeature& B) { return A.Info.Id < B.Info.Id; });
	for (const FLandforgeFeatureShape& Shape : Shapes)
	{
		ALandforgeFeature* Feature = TakeEarlierFeature(Earlier, Shape.Info);
		if (!Feature)
		{
			Feature = SpawnFeature(Landscape, Shape.Info);
		}
		FLandforgeMeshData Mesh;
		FString Error = TEXT("its actor could not be spawned");
		if (!Feature || !MakeWaterMesh(Data, Shape.Info, Mesh, Error))
		{
			OutWarnings.Add(FString::Printf(TEXT("%s is incomplete: %s"), *FeatureLabel(Shape.Info), *Error));
			continue;
		}
		Feature->Modify();
		Feature->Spline->Modify();
		Feature->Surface->Modify();
		Feature->SetActorTransform(FTransform(Shape.Location) * Record.GetMapToLevel());
		DescribeFeature(*Feature, Shape);
		TraceFeature(*Feature->Spline, Shape);

		// A material that an artist gave one surface stays, unless the options name one for all.
		const bool bKeepsMaterial = !Record.Options.WaterMaterial && Feature->Surface->GetMaterial(0);
		Feature->Surface->ClearAllMeshSections();
		if (!Mesh.Triangles.IsEmpty())
		{
			// No HLOD stands in for a procedural mesh, so a lake that streamed out would be a dry pit.
			if (Landscape.GetWorld()->GetWorldPartition())
			{
				Feature->SetIsSpatiallyLoaded(false);
			}
			Mesh.ApplyTo(*Feature->Surface, false);
			Feature->Surface->SetRelativeLocation(-Shape.Location);
			if (!bKeepsMaterial)
			{
				Feature->Surface->SetMaterial(0, WaterMaterial);
			}
		}
	}
	for (ALandforgeFeature* Gone : Earlier)
	{
		Landscape.GetWorld()->EditorDestroyActor(Gone, true);
	}
}
}
