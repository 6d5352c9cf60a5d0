#pragma once

#include "Components/ActorComponent.h"

// Seen in: Cesium, LandscapeCombinator, VibeUE
class USceneComponent : public UActorComponent
{
	STAND_IN_CLASS(USceneComponent, UActorComponent)
	void SetupAttachment(USceneComponent* InParent)
	{
		check(!IsRegistered());
		AttachParent = InParent;
	}
	bool AttachToComponent(USceneComponent* InParent, const FAttachmentTransformRules& Rules);
	USceneComponent* GetAttachParent() const { return AttachParent; }
	void SetAbsolute(bool bLocation, bool bRotation, bool bScale)
	{
		bOwnLocation = bLocation;
		bOwnRotation = bRotation;
		bOwnScale = bScale;
	}
	FTransform GetComponentTransform() const
	{
		const FTransform Placed = AttachParent ? Relative * AttachParent->GetComponentTransform() : Relative;
		return {
			(bOwnRotation ? Relative : Placed).GetRotation(), (bOwnLocation ? Relative : Placed).GetLocation(), (bOwnScale ? Relative : Placed).GetScale3D()};
	}
	FVector GetComponentLocation() const { return GetComponentTransform().GetLocation(); }
	FVector GetRelativeLocation() const { return Relative.GetLocation(); }
	void SetRelativeLocation(FVector NewLocation)
	{
		// In play the engine warns, and leaves it where it is.
		check(Mobility == EComponentMobility::Movable || !IsRegistered() || !HasBegunPlay());
		Relative.SetLocation(NewLocation);
	}
	void SetRelativeScale3D(FVector NewScale) { Relative.SetScale3D(NewScale); }
	void SetRelativeTransform(const FTransform& NewTransform) { Relative = NewTransform; }
	void SetWorldTransform(const FTransform& NewTransform)
	{
		Relative = AttachParent ? NewTransform.GetRelativeTransform(AttachParent->GetComponentTransform()) : NewTransform;
	}
	void SetMobility(EComponentMobility::Type NewMobility) { Mobility = NewMobility; }
	void SetVisibility(bool bNewVisibility, bool = false) { bVisible = bNewVisibility; }
	bool IsVisible() const { return bVisible; }
	TEnumAsByte<EComponentMobility::Type> Mobility = EComponentMobility::Movable;

private:
	USceneComponent* AttachParent = nullptr;
	FTransform Relative;
	bool bVisible = true, bOwnLocation = false, bOwnRotation = false, bOwnScale = false;
};
