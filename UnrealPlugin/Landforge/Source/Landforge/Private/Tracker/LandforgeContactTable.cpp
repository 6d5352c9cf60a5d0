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
}

int32 FLandforgeContactTable::IndexOf(int64 Id) const
{
	const int32* Found = IndexById.Find(Id);
	return Found ? *Found : static_cast<int32>(INDEX_NONE);
}

void FLandforgeContactTable::Report(const LfContact& Contact, const FLandforgeIconStyle& Style, AActor* Actor)
{
	int32 Index = IndexOf(static_cast<int64>(Contact.id));
	if (Index == INDEX_NONE)
	{
		Index = Contacts.Add(Contact);
		Icons.Add(Landforge::Tracker::NoIcon());
		Labels.Add(LfLabel{});
		Details.Add(FDetails());
		IndexById.Add(GetId(Index), Index);
		bUpdated = false;
	}
	Contacts[Index] = Contact;

	FDetails& Known = Details[Index];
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

void FLandforgeContactTable::RemoveAt(int32 Index)
{
	const int64 Id = GetId(Index);
	ActorCount -= Details[Index].bFromActor ? 1 : 0;
	IndexById.Add(GetId(Num() - 1), Index);
	IndexById.Remove(Id);
	Contacts.RemoveAtSwap(Index);
	Icons.RemoveAtSwap(Index);
	Labels.RemoveAtSwap(Index);
	Details.RemoveAtSwap(Index);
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

void FLandforgeContactTable::ClearIcons()
{
	bUpdated = false;
	for (LfIcon& Icon : Icons)
	{
		Icon = Landforge::Tracker::NoIcon();
	}
}
