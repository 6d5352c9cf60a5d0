#pragma once

#include "Engine/World.h"
#include "Landscape.h"

// Seen in: LandscapeCombinator, Houdini
class ALandscapeSplineActor : public AActor
{
	STAND_IN_REFLECTED(ALandscapeSplineActor, AActor)
	ALandscapeSplineActor() { RootComponent = CreateDefaultSubobject<ULandscapeSplinesComponent>(u"Splines"); }
	ULandscapeSplinesComponent* GetSplinesComponent() const { return Cast<ULandscapeSplinesComponent>(RootComponent); }
};

inline ALandscapeSplineActor* ULandscapeInfo::CreateSplineActor(const FVector& Location)
{
	check(StandInLandscape->GetWorld()->GetWorldPartition());
	return StandInLandscape->GetWorld()->SpawnActor<ALandscapeSplineActor>(Location, FRotator::ZeroRotator);
}
