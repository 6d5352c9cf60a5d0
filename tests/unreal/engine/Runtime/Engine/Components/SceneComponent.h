#pragma once

#include "Components/ActorComponent.h"

// Seen in: Cesium, LandscapeCombinator, VibeUE
class USceneComponent : public UActorComponent
{
	STAND_IN_CLASS(USceneComponent, UActorComponent)
	void SetupAttachment(USceneComponent* InParent) { check(!IsRegistered()); AttachParent = InParent; }
	bool AttachToComponent(USceneComponent* InParent, const FAttachmentTransformRules& Rules);
	USceneComponent* GetAttachParent() const { return AttachParent; }
	FTransform GetComponentTransform() const { return AttachParent ? Relative * AttachParent->GetComponentTransform() : Relative; }
	FVector GetComponentLocation() const { return GetComponentTransform().GetLocation(); }
	FVector GetRelativeLocation() const { return Relative.GetLocation(); }
	void SetRelativeLocation(FVector NewLocation) { Relative.SetLocation(NewLocation); }
	void SetRelativeScale3D(FVector NewScale) { Relative.SetScale3D(NewScale); }
	void SetRelativeTransform(const FTransform& NewTransform) { Relative = NewTransform; }
	void SetWorldTransform(const FTransform& NewTransform) { Relative = AttachParent ? NewTransform.GetRelativeTransform(AttachParent->GetComponentTransform()) : NewTransform; }
	void SetMobility(EComponentMobility::Type NewMobility) { Mobility = NewMobility; }
	void SetVisibility(bool bNewVisibility, bool = false) { bVisible = bNewVisibility; }
	bool IsVisible() const { return bVisible; }
	TEnumAsByte<EComponentMobility::Type> Mobility = EComponentMobility::Movable;

private:
	USceneComponent* AttachParent = nullptr;
	FTransform Relative;
	bool bVisible = true;
};
