// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Writers/LandforgeRoadWriter.h"

#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "LandforgeBakeRecord.h"
#include "LandforgeFeatureShape.h"
#include "Landscape.h"
#include "LandscapeInfo.h"
#include "LandscapeSplineActor.h"
#include "LandscapeSplineControlPoint.h"
#include "LandscapeSplineSegment.h"
#include "LandscapeSplinesComponent.h"

namespace Landforge
{
/** A bake knows its control points and segments by the start of their names. */
static const TCHAR* const RoadPartName = TEXT("LandforgeRoad");

/** A road's line lies within 10 cm of the ground, so a mesh at this height is not buried. */
static constexpr double RoadLiftCm = 15.0;

static bool IsRoadPart(const UObject* Part)
{
	return Part && Part->GetName().StartsWith(RoadPartName);
}

template <class PartType>
static PartType* NewRoadPart(ULandscapeSplinesComponent& Splines)
{
	PartType* Part = NewObject<PartType>(&Splines, MakeUniqueObjectName(&Splines, PartType::StaticClass(), FName(RoadPartName)), RF_Transactional);
	Part->bRaiseTerrain = false;
	Part->bLowerTerrain = false;
	return Part;
}

/** A point to which someone has joined a segment of their own stays. */
static void RemoveRoadParts(ULandscapeSplinesComponent& Splines)
{
	if (!Splines.GetControlPoints().ContainsByPredicate([](const ULandscapeSplineControlPoint* Point) { return IsRoadPart(Point); }))
	{
		return;
	}
	Splines.Modify();
	for (ULandscapeSplineSegment* Segment : Splines.GetSegments())
	{
		if (IsRoadPart(Segment))
		{
			Segment->Modify();
			Segment->DeleteSplinePoints();
		}
	}
	Splines.GetSegments().RemoveAll([](const ULandscapeSplineSegment* Segment) { return IsRoadPart(Segment); });
	const auto IsSpare = [](const ULandscapeSplineControlPoint* Point) { return IsRoadPart(Point) && Point->ConnectedSegments.IsEmpty(); };
	for (ULandscapeSplineControlPoint* Point : Splines.GetControlPoints())
	{
		if (!Point)
		{
			continue;
		}
		Point->Modify();
		Point->ConnectedSegments.RemoveAll([](const FLandscapeSplineConnection& Joint) { return IsRoadPart(Joint.Segment); });
		if (IsSpare(Point))
		{
			Point->DeleteSplinePoints();
		}
	}
	Splines.GetControlPoints().RemoveAll(IsSpare);
	Splines.MarkRenderStateDirty();
}

static void JoinRoadPoints(ULandscapeSplinesComponent& Splines, ULandscapeSplineControlPoint* From, ULandscapeSplineControlPoint* To, UStaticMesh* Mesh)
{
	ULandscapeSplineSegment* Segment = NewRoadPart<ULandscapeSplineSegment>(Splines);
	ULandscapeSplineControlPoint* const Ends[] = {From, To};
	for (int32 End = 0; End < 2; ++End)
	{
		Segment->Connections[End].ControlPoint = Ends[End];
		Segment->Connections[End].TangentLen = static_cast<float>(FVector::Dist(From->Location, To->Location));
		Ends[End]->ConnectedSegments.Add(FLandscapeSplineConnection(Segment, End));
	}
	Segment->AutoFlipTangents();
	if (Mesh)
	{
		FLandscapeSplineMeshEntry& Entry = Segment->SplineMeshes.AddDefaulted_GetRef();
		Entry.Mesh = Mesh;
		Entry.bScaleToWidth = true;
	}
	Splines.GetSegments().Add(Segment);
}

static void AddRoadParts(ULandscapeSplinesComponent& Splines, const FLandforgeFeatureShape& Road, const ULandforgeBakeRecord& Record)
{
	Splines.Modify();
	TArray<FVector> Line;
	for (const FVector& OnMap : Road.Points)
	{
		Line.Add(Splines.GetComponentTransform().InverseTransformPosition(Record.GetMapToLevel().TransformPosition(OnMap + FVector(0.0, 0.0, RoadLiftCm))));
	}
	ULandscapeSplineControlPoint* Previous = nullptr;
	for (int32 Index = 0; Index < Line.Num(); ++Index)
	{
		ULandscapeSplineControlPoint* Point = NewRoadPart<ULandscapeSplineControlPoint>(Splines);
		Point->Location = Line[Index];
		Point->Rotation = (Line[FMath::Min(Index + 1, Line.Num() - 1)] - Line[FMath::Max(Index - 1, 0)]).Rotation();

		// The engine's width is from the middle to one side.
		Point->Width = 0.5f * Road.Info.WidthsCm[Index];
		Point->SideFalloff = Point->Width;
		Point->EndFalloff = Point->Width;
		Splines.GetControlPoints().Add(Point);
		if (Previous)
		{
			JoinRoadPoints(Splines, Previous, Point, Record.Options.RoadMesh);
		}
		Previous = Point;
	}
}

/** Under World Partition each road has an actor, so that it streams. Otherwise all are on the landscape. */
static ULandscapeSplinesComponent* FindRoomForRoad(ALandscape& Landscape, const FLandforgeFeatureShape& Road, FName Tag)
{
	if (!Landscape.GetWorld()->GetWorldPartition())
	{
		if (!Landscape.GetSplinesComponent())
		{
			Landscape.Modify();
			Landscape.CreateSplineComponent();
		}
		return Landscape.GetSplinesComponent();
	}
	const FVector Location = ULandforgeBakeRecord::Of(&Landscape)->GetMapToLevel().TransformPosition(Road.Location);
	ALandscapeSplineActor* Actor = Landscape.GetLandscapeInfo()->CreateSplineActor(Location);
	if (!Actor)
	{
		return nullptr;
	}
	Actor->Tags.Add(Tag);
	Actor->SetFolderPath(FName(TEXT("Landforge/Road Splines")));
	return Actor->GetSplinesComponent();
}

void PlaceRoadSplines(ALandscape& Landscape, const TArray<FLandforgeFeatureShape>& Shapes)
{
	const ULandforgeBakeRecord& Record = *ULandforgeBakeRecord::Of(&Landscape);
	const FName Tag(*(TEXT("LandforgeRoads.") + Record.LandscapeId.ToString()));
	if (Landscape.GetSplinesComponent())
	{
		RemoveRoadParts(*Landscape.GetSplinesComponent());
	}
	for (TActorIterator<ALandscapeSplineActor> Actor(Landscape.GetWorld()); Actor; ++Actor)
	{
		if (!Actor->ActorHasTag(Tag))
		{
			continue;
		}
		RemoveRoadParts(*Actor->GetSplinesComponent());
		if (Actor->GetSplinesComponent()->GetControlPoints().IsEmpty())
		{
			Landscape.GetWorld()->EditorDestroyActor(*Actor, true);
		}
	}

	TArray<ULandscapeSplinesComponent*> Changed;
	for (const FLandforgeFeatureShape& Shape : Shapes)
	{
		const bool bWanted = Record.Options.bRoadSplines && Shape.Info.Kind == ELandforgeFeatureKind::Road && Shape.Points.Num() > 1;
		if (ULandscapeSplinesComponent* Splines = bWanted ? FindRoomForRoad(Landscape, Shape, Tag) : nullptr)
		{
			AddRoadParts(*Splines, Shape, Record);
			Changed.AddUnique(Splines);
		}
	}
	for (ULandscapeSplinesComponent* Splines : Changed)
	{
		Splines->RebuildAllSplines();
		Splines->MarkRenderStateDirty();
	}
}
}
