// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeCalls.h"
#include "LandforgeTrackerTypes.h"
#include "UObject/WeakObjectPtrTemplates.h"

class AActor;

/** A tracker's contacts, as the arrays that the library reads and writes. One index is one contact in all of them. */
class FLandforgeContactTable
{
public:
	struct FDetails
	{
		FLandforgeIconStyle Style;
		/** Style's colour in sRGB. */
		FColor Color = FColor::White;
		TWeakObjectPtr<AActor> Actor;
		bool bFromActor = false;
		bool bHasLabelBox = false;
		bool bOnGround = false;

		/** From the reported position to the ground, in the report's own coordinates. */
		FVector GroundStep = FVector::ZeroVector;
		uint64 Round = 0;
	};

	int32 Num() const { return Contacts.Num(); }
	size_t Count() const { return static_cast<size_t>(Contacts.Num()); }
	int64 GetId(int32 Index) const { return static_cast<int64>(Contacts[Index].id); }
	int32 IndexOf(int64 Id) const;

	void Report(const LfContact& Contact, const FLandforgeIconStyle& Style, AActor* Actor, bool bOnGround);

	/** Adds to a contact's ground step. Up is a metre in the level. */
	void Lift(int32 Index, const FVector& Up, double Metres);
	void RemoveAt(int32 Index);
	void BeginRound() { ++Round; }
	/** Removes the contacts of actors, or the others, that have had no report since BeginRound. */
	void RemoveUnreported(bool bFromActor);
	void SetLabelBox(int32 Index, const FVector2f& Offset, const FVector2f& Size);
	void ForgetLabelBoxes();

	bool HasGroundContacts() const { return GroundCount > 0; }

	/** The latest frame must have had just these contacts. */
	bool UpdateTrails();

	bool Update(const LfSpace& Space, const LfCamera& Camera, const LfFrame& Frame);
	/** Until the next update, no icon is valid. */
	void ClearIcons();
	/** Null unless the library's latest frame had just these contacts. */
	LfTracker* GetUpdatedTracker() const { return bUpdated ? Tracker.Get() : nullptr; }

	TArray<LfContact> Contacts;
	TArray<LfIcon> Icons;
	TArray<LfLabel> Labels;
	TArray<FDetails> Details;
	TArray<float> TrailSeconds;

	/** Of the last update, while no contact has been removed. */
	TArray<LfTrailSegment> Trails;

	/** Room for the library's answer. */
	TArray<LfSightLine> SightLines;
	int32 NextToGround = 0;

private:
	TMap<int64, int32> IndexById;
	Landforge::TLibraryHandle<LfTracker, lf_tracker_destroy> Tracker;
	uint64 Round = 0;
	int32 ActorCount = 0;
	int32 GroundCount = 0;
	bool bUpdated = false;
	bool bFailing = false;
};
