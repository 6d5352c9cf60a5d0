// Copyright the Landforge authors. MIT OR Apache-2.0.

// The part of ULandforgeTracker that asks the level where its ground is, and what stands in the way.

#include "CollisionQueryParams.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "LandforgeTracker.h"
#include "LandforgeWorld.h"
#include "Tracker/LandforgeContactTable.h"
#include "Tracker/LandforgeTrackerUnits.h"

namespace Landforge::Tracker
{
/** From a report at sea level, this reaches over any mountain on Earth. */
static constexpr double GroundReachM = 10000.0;

static FVector ToLevelVector(const LfVector& Vector)
{
	return FVector(Vector.x, Vector.y, Vector.z);
}

static double MetresAlongUp(const LfLocation& From, const FVector& To)
{
	const FVector Up = ToLevelVector(From.up);
	return FVector::DotProduct(To - ToLevelVector(From.position), Up) / Up.SizeSquared();
}
}

bool ULandforgeTracker::StandOnGround(const FLandforgeSpace& Space, const FLandforgeView& View, const FLandforgeTrackerSettings& Settings,
	const ULandforgeWorld* World, int32 MaxTraces, ECollisionChannel Channel)
{
	using namespace Landforge::Tracker;

	FLandforgeContactTable& Known = GetTable();
	if (!Known.HasGroundContacts())
	{
		return true;
	}
	const bool bHasMap = World && World->GetHandle();
	TArray<int32> Indexes;
	TArray<LfContact> Standing;
	for (int32 Step = 0; Step < Known.Num() && (bHasMap || Indexes.Num() < MaxTraces); ++Step)
	{
		const int32 Index = (Known.NextToGround + Step) % Known.Num();
		if (Known.Details[Index].bOnGround)
		{
			Indexes.Add(Index);
			Standing.Add(Known.Contacts[Index]);
		}
	}
	const LfSpace Planet = ToLibrary(Space);
	const LfCamera Camera = ToLibrary(View);
	const LfFrame Frame = ToLibrary(Settings, GetClock());
	TArray<LfLocation> Located;
	Located.SetNumZeroed(Standing.Num());

	// Update Icons says what is wrong with a space or a view.
	FString Ignored;
	if (!Landforge::IsLibraryUsable(Ignored) ||
		!Landforge::Succeeded(lf_view_locate(&Planet, &Camera, &Frame, Standing.GetData(), Located.GetData(), static_cast<size_t>(Standing.Num())), Ignored))
	{
		return false;
	}
	TArray<FVector> Positions;
	for (const LfLocation& Each : Located)
	{
		Positions.Add(ToLevelVector(Each.position));
	}
	const TArray<FLandforgeGround> Grounds = bHasMap ? World->GetGroundsAt(Positions) : TArray<FLandforgeGround>();
	const UWorld* Level = GetWorld();
	for (int32 Turn = 0; Turn < Indexes.Num(); ++Turn)
	{
		const FVector Up = ToLevelVector(Located[Turn].up);
		if (Up == FVector::ZeroVector)
		{
			continue;
		}
		if (bHasMap && Grounds[Turn].bOnMap)
		{
			Known.Lift(Indexes[Turn], Up, MetresAlongUp(Located[Turn], Grounds[Turn].Location));
		}
		else if (Level && MaxTraces > 0)
		{
			--MaxTraces;
			Known.NextToGround = Indexes[Turn] + 1;
			FHitResult Hit;
			if (Level->LineTraceSingleByChannel(Hit, Positions[Turn] + Up * GroundReachM, Positions[Turn] - Up * GroundReachM, Channel))
			{
				Known.Lift(Indexes[Turn], Up, MetresAlongUp(Located[Turn], Hit.ImpactPoint));
			}
		}
	}
	return true;
}

bool ULandforgeTracker::HideBehindLevel(const AActor* Ignored, double Clearance, int32 MaxTraces, ECollisionChannel Channel)
{
	using namespace Landforge;

	FLandforgeContactTable& Known = GetTable();
	const UWorld* Level = GetWorld();
	Known.SightLines.SetNumUninitialized(Known.Num());
	size_t LineCount = 0;
	if (!Level || !IsUpToDate(TEXT("Hide Behind Level")) ||
		!SucceededOrLog(lf_tracker_sight_lines(Known.GetUpdatedTracker(), Clearance / CmPerM, static_cast<uint32>(FMath::Max(MaxTraces, 1)),
			Known.Contacts.GetData(), Known.Icons.GetData(), Known.SightLines.GetData(), Known.Count(), &LineCount)))
	{
		return false;
	}
	for (int32 Turn = 0; Turn < static_cast<int32>(LineCount); ++Turn)
	{
		LfSightLine& Line = Known.SightLines[Turn];
		const AActor* Own = Known.Details[static_cast<int32>(Line.index)].Actor.Get();
		FCollisionQueryParams Query;
		Query.AddIgnoredActor(Ignored);
		Query.AddIgnoredActor(Own);
		FHitResult Hit;
		Line.blocked = Level->LineTraceSingleByChannel(Hit, Tracker::ToLevelVector(Line.from), Tracker::ToLevelVector(Line.to), Channel, Query) ? 1 : 0;
	}
	return SucceededOrLog(lf_tracker_hide_blocked(Known.GetUpdatedTracker(), Known.SightLines.GetData(), LineCount, Known.Icons.GetData(), Known.Count()));
}
