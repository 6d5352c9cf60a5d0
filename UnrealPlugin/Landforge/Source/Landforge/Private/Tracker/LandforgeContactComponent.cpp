// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeContactComponent.h"

#include "Engine/World.h"
#include "Tracker/LandforgeContactRegistry.h"

int64 ULandforgeContactComponent::GetContactId() const
{
	return ContactId;
}

void ULandforgeContactComponent::BeginPlay()
{
	// First, so that a Blueprint's Begin Play finds its id.
	if (ULandforgeContactRegistry* Registry = GetWorld()->GetSubsystem<ULandforgeContactRegistry>())
	{
		ContactId = ++Registry->LastId;
		Registry->Components.Add(ContactId, TWeakObjectPtr<ULandforgeContactComponent>(this));
	}
	Super::BeginPlay();
}

void ULandforgeContactComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	const UWorld* Level = GetWorld();
	if (ULandforgeContactRegistry* Registry = Level ? Level->GetSubsystem<ULandforgeContactRegistry>() : nullptr)
	{
		Registry->Components.Remove(ContactId);
	}
	Super::EndPlay(EndPlayReason);
}
