#pragma once

#include "Engine/EngineTypes.h"

class AActor;

// Seen in: Cesium, RealtimeMesh, LandscapeCombinator
class UActorComponent : public UObject
{
	STAND_IN_CLASS(UActorComponent, UObject)
	AActor* GetOwner() const;
	void RegisterComponent();
	void UnregisterComponent();
	bool IsRegistered() const { return StandInRegistered; }
	virtual void DestroyComponent(bool bPromoteChildren = false);
	virtual void BeginPlay() { StandInPlaying = true; }
	virtual void EndPlay(const EEndPlayReason::Type) { StandInPlaying = false; }
	virtual void TickComponent(float, ELevelTick, FActorComponentTickFunction*) {}
	bool HasBegunPlay() const { return StandInPlaying; }
	bool ComponentHasTag(FName Tag) const { return ComponentTags.Contains(Tag); }
	void MarkRenderStateDirty() {}
	// Seen in: Epic API 5.5
	void SetCanEverAffectNavigation(bool bRelevant) { StandInAffectsNavigation = bRelevant; }
	void SetNetAddressable() { StandInNetAddressable = true; }
	FActorComponentTickFunction PrimaryComponentTick;
	TArray<FName> ComponentTags;
	bool bIsEditorOnly = false;
	bool StandInRegistered = false, StandInPlaying = false, StandInAffectsNavigation = false, StandInNetAddressable = false;

protected:
	virtual void OnRegister() {}
	virtual void OnUnregister() {}
};
