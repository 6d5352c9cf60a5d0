// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Tracker/LandforgeContactTable.h"

#include "GameFramework/Actor.h"
#include "LandforgeModule.h"

namespace Landforge::Tracker
{
static LfIcon NoIcon()
{
	LfIcon Icon = {};
	Icon.flags = LF_ICON_INVALID;
	return Icon;
}

static void MoveContact(LfContact& Contact, const FVector& Step)
{
	Contact.position[0] += Step.X;
	Contact.position[1] += Step.Y;
	Contact.position[2] += Step.Z;
}
}

int32 FLandforgeContactTable::IndexOf(int64 Id) const
{
	const int32* Found = IndexById.Find(Id);
	return Found ? *Found : static_cast<int32>(INDEX_NONE);
}

void FLandforgeContactTable::Report(const LfContact& Contact, const FLandforgeIconStyle& Style, AActor* Actor, bool bOnGround)
{
	int32 Index = IndexOf(static_cast<int64>(Contact.id));
	if (Index == INDEX_NONE)
	{
		Index = Contacts.Add(Contact);
		Icons.Add(Landforge::Tracker::NoIcon());
		Labels.Add(LfLabel{});
		Details.Add(FDetails());
		TrailSeconds.Add(0.0f);
		IndexById.Add(GetId(Index), Index);
		bUpdated = false;
	}
	FDetails& Known = Details[Index];
	if (!bOnGround || ((Contacts[Index].flags ^ Contact.flags) & LF_CONTACT_GEODETIC) != 0)
	{
		Known.GroundStep = FVector::ZeroVector;
	}
	GroundCount += (bOnGround ? 1 : 0) - (Known.bOnGround ? 1 : 0);
	Known.bOnGround = bOnGround;
	Contacts[Index] = Contact;
	Landforge::Tracker::MoveContact(Contacts[Index], Known.GroundStep);
	TrailSeconds[Index] = Style.TrailSeconds;

	if (Known.Style.Scale != Style.Scale || !Known.Style.Label.Equals(Style.Label, ESearchCase::CaseSensitive))
	{
		// The old box stands in until the new one is known, or a label that counts would lose its place at each change.
		Known.bHasLabelBox = false;
	}
	if (Style.Label.IsEmpty() && !Known.Style.Label.IsEmpty())
	{
		Labels[Index] = LfLabel{};
	}
	Labels[Index].priority = Style.LabelPriority;
	ActorCount += (Actor ? 1 : 0) - (Known.bFromActor ? 1 : 0);
	Known.Style = Style;
	Known.Color = Style.Color.ToFColor(true);
	Known.Actor = Actor;
	Known.bFromActor = Actor != nullptr;
	Known.Round = Round;
}

void FLandforgeContactTable::Lift(int32 Index, const FVector& Up, double Metres)
{
	const FVector Step = (Contacts[Index].flags & LF_CONTACT_GEODETIC) != 0 ? FVector(0.0, 0.0, Metres) : Up * Metres;
	Details[Index].GroundStep += Step;
	Landforge::Tracker::MoveContact(Contacts[Index], Step);
}

void FLandforgeContactTable::RemoveAt(int32 Index)
{
	const int64 Id = GetId(Index);
	ActorCount -= Details[Index].bFromActor ? 1 : 0;
	GroundCount -= Details[Index].bOnGround ? 1 : 0;
	IndexById.Add(GetId(Num() - 1), Index);
	IndexById.Remove(Id);
	Contacts.RemoveAtSwap(Index);
	Icons.RemoveAtSwap(Index);
	Labels.RemoveAtSwap(Index);
	Details.RemoveAtSwap(Index);
	TrailSeconds.RemoveAtSwap(Index);
	Trails.Reset();
	bUpdated = false;
}

void FLandforgeContactTable::RemoveUnreported(bool bFromActor)
{
	for (int32 Index = Num() - 1; Index >= 0 && (!bFromActor || ActorCount > 0); --Index)
	{
		if (Details[Index].bFromActor == bFromActor && Details[Index].Round != Round)
		{
			RemoveAt(Index);
		}
	}
}

void FLandforgeContactTable::SetLabelBox(int32 Index, const FVector2f& Offset, const FVector2f& Size)
{
	Labels[Index] = LfLabel{{Offset.X, Offset.Y}, {Size.X, Size.Y}, Labels[Index].priority};
	Details[Index].bHasLabelBox = true;
}

void FLandforgeContactTable::ForgetLabelBoxes()
{
	for (FDetails& Known : Details)
	{
		Known.bHasLabelBox = false;
	}
}

bool FLandforgeContactTable::Update(const LfSpace& Space, const LfCamera& Camera, const LfFrame& Frame)
{
	FString Error;
	bUpdated = Landforge::IsLibraryUsable(Error) && (Tracker.Get() || Landforge::Succeeded(lf_tracker_create(Count(), Tracker.Out()), Error)) &&
		Landforge::Succeeded(lf_tracker_frame(Tracker.Get(), &Space, &Camera, &Frame, Contacts.GetData(), Icons.GetData(), Count()), Error);
	if (!bUpdated)
	{
		ClearIcons();
		// Once, not in every frame.
		if (!bFailing)
		{
			UE_LOG(LogLandforge, Warning, TEXT("The tracker shows no icons: %s"), *Error);
		}
	}
	bFailing = !bUpdated;
	return bUpdated;
}

bool FLandforgeContactTable::UpdateTrails()
{
	const LfTrailSegment* Segments = nullptr;
	size_t SegmentCount = 0;
	const bool bMade = Landforge::SucceededOrLog(
		lf_tracker_trails(GetUpdatedTracker(), Contacts.GetData(), TrailSeconds.GetData(), Icons.GetData(), Count(), &Segments, &SegmentCount));
	Trails.Reset();
	Trails.Append(Segments, static_cast<int32>(SegmentCount));
	return bMade;
}

void FLandforgeContactTable::ClearIcons()
{
	Trails.Reset();
	bUpdated = false;
	for (LfIcon& Icon : Icons)
	{
		Icon = Landforge::Tracker::NoIcon();
	}
}
