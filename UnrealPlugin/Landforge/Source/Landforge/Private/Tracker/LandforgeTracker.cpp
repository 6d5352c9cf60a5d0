// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeTracker.h"

#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "LandforgeContactComponent.h"
#include "LandforgeWorld.h"
#include "Tracker/LandforgeContactRegistry.h"
#include "Tracker/LandforgeContactTable.h"
#include "Tracker/LandforgeTrackerUnits.h"
#include "UObject/Package.h"

ULandforgeTracker* ULandforgeTracker::CreateTracker(UObject* WorldContextObject)
{
	// The outer is how it finds its level.
	return WorldContextObject ? NewObject<ULandforgeTracker>(WorldContextObject) : NewObject<ULandforgeTracker>(GetTransientPackage());
}

FLandforgeContactTable& ULandforgeTracker::GetTable() const
{
	if (!Table.IsValid())
	{
		Table = MakeShared<FLandforgeContactTable>();
	}
	return *Table;
}

double ULandforgeTracker::GetClock() const
{
	const UWorld* Level = GetWorld();
	return Level ? Level->GetTimeSeconds() : 0.0;
}

void ULandforgeTracker::ReportContacts(const TArray<FLandforgeContact>& Contacts)
{
	FLandforgeContactTable& Known = GetTable();
	const double Now = GetClock();
	for (const FLandforgeContact& Contact : Contacts)
	{
		Known.Report(Landforge::Tracker::ToLibrary(Contact, Now), Contact.Style, nullptr, Contact.bOnGround);
	}
}

void ULandforgeTracker::SetContacts(const TArray<FLandforgeContact>& Contacts)
{
	GetTable().BeginRound();
	ReportContacts(Contacts);
	GetTable().RemoveUnreported(false);
}

void ULandforgeTracker::RemoveContacts(const TArray<int64>& Ids)
{
	for (const int64 Id : Ids)
	{
		const int32 Index = GetTable().IndexOf(Id);
		if (Index != INDEX_NONE)
		{
			GetTable().RemoveAt(Index);
		}
	}
}

int32 ULandforgeTracker::GetContactCount() const
{
	return GetTable().Num();
}

void ULandforgeTracker::ReportActors()
{
	FLandforgeContactTable& Known = GetTable();
	const UWorld* Level = GetWorld();
	const ULandforgeContactRegistry* Registry = bIncludeActors && Level ? Level->GetSubsystem<ULandforgeContactRegistry>() : nullptr;
	Known.BeginRound();
	if (Registry)
	{
		const double Now = GetClock();
		for (const TPair<int64, TWeakObjectPtr<ULandforgeContactComponent>>& Each : Registry->Components)
		{
			const ULandforgeContactComponent* Component = Each.Value.Get();
			AActor* Actor = Component ? Component->GetOwner() : nullptr;
			if (Actor && Component->bShown && !Actor->IsHidden())
			{
				FLandforgeContact Contact;
				Contact.Id = Component->GetContactId();
				Contact.Location = Actor->GetActorLocation() + Component->Offset;
				// The report is of this moment, so the velocity only turns the icon.
				Contact.Velocity = Component->bPointsAlongVelocity ? Actor->GetVelocity() : Actor->GetActorForwardVector() * 1000.0;
				Known.Report(Landforge::Tracker::ToLibrary(Contact, Now), Component->Style, Actor, false);
			}
		}
	}
	Known.RemoveUnreported(true);
}

bool ULandforgeTracker::UpdateIcons(const FLandforgeSpace& Space, const FLandforgeView& View, const FLandforgeTrackerSettings& Settings)
{
	using Landforge::Tracker::ToLibrary;
	ReportActors();
	return GetTable().Update(ToLibrary(Space), ToLibrary(View), ToLibrary(Settings, GetClock()));
}

bool ULandforgeTracker::IsUpToDate(const TCHAR* Node) const
{
	const bool bUpToDate = GetTable().GetUpdatedTracker() != nullptr;
	if (!bUpToDate)
	{
		UE_LOG(LogLandforge, Warning, TEXT("%s must follow a successful Update Icons, with no contact added or removed between them."), Node);
	}
	return bUpToDate;
}

bool ULandforgeTracker::HideBehindTerrain(const ULandforgeWorld* World, double Clearance, int32 MaxTests)
{
	if (!World || !World->GetHandle())
	{
		UE_LOG(LogLandforge, Warning, TEXT("Hide Behind Terrain needs a baked world."));
		return false;
	}
	const FTransform LevelToMap(FQuat::Identity, World->ToMapM(FVector::ZeroVector), FVector(1.0 / Landforge::CmPerM));
	const LfMatrix Matrix = Landforge::Tracker::ToLibrary(LevelToMap.ToMatrixWithScale());
	FLandforgeContactTable& Known = GetTable();
	return IsUpToDate(TEXT("Hide Behind Terrain")) &&
		Landforge::SucceededOrLog(lf_tracker_hide_behind_terrain(Known.GetUpdatedTracker(), World->GetHandle(), &Matrix, Clearance / Landforge::CmPerM,
			static_cast<uint32>(FMath::Max(MaxTests, 1)), Known.Contacts.GetData(), Known.Icons.GetData(), Known.Count()));
}

bool ULandforgeTracker::UpdateTrails(TArray<FLandforgeTrailSegment>& Segments)
{
	Segments.Reset();
	if (!IsUpToDate(TEXT("Update Trails")) || !GetTable().UpdateTrails())
	{
		return false;
	}
	for (const LfTrailSegment& Piece : GetTable().Trails)
	{
		FLandforgeTrailSegment& Segment = Segments.AddDefaulted_GetRef();
		Segment.Id = GetTable().GetId(static_cast<int32>(Piece.index));
		Segment.Start = FVector2D(Piece.from_px[0], Piece.from_px[1]);
		Segment.End = FVector2D(Piece.to_px[0], Piece.to_px[1]);
		Segment.StartAge = Piece.age[0];
		Segment.EndAge = Piece.age[1];
	}
	return true;
}

void ULandforgeTracker::SetLabelBox(int64 Id, FVector2D Offset, FVector2D Size)
{
	const int32 Index = GetTable().IndexOf(Id);
	if (Index != INDEX_NONE)
	{
		GetTable().SetLabelBox(Index, FVector2f(Offset), FVector2f(Size));
	}
}

bool ULandforgeTracker::DeclutterLabels(const TArray<FBox2D>& KeepOut)
{
	TArray<LfRect> Rects;
	for (const FBox2D& Box : KeepOut)
	{
		const FVector2f Low(Box.Min);
		const FVector2f High(Box.Max);
		Rects.Add(LfRect{{Low.X, Low.Y}, {High.X, High.Y}});
	}
	FLandforgeContactTable& Known = GetTable();
	return IsUpToDate(TEXT("Declutter Labels")) &&
		Landforge::SucceededOrLog(lf_tracker_declutter(
			Known.GetUpdatedTracker(), Rects.GetData(), static_cast<size_t>(Rects.Num()), Known.Labels.GetData(), Known.Icons.GetData(), Known.Count()));
}

void ULandforgeTracker::GetIcons(TArray<FLandforgeIcon>& Icons, bool bOnlyVisible) const
{
	const FLandforgeContactTable& Known = GetTable();
	Icons.Reset();
	for (int32 Index = 0; Index < Known.Num(); ++Index)
	{
		if (!bOnlyVisible || (Known.Icons[Index].flags & LF_ICON_VISIBLE) != 0)
		{
			Icons.Add(Landforge::Tracker::FromLibrary(Known.Icons[Index], Known.GetId(Index)));
		}
	}
}

bool ULandforgeTracker::FindIcon(int64 Id, FLandforgeIcon& Icon) const
{
	const int32 Index = GetTable().IndexOf(Id);
	Icon = Index == INDEX_NONE ? FLandforgeIcon() : Landforge::Tracker::FromLibrary(GetTable().Icons[Index], Id);
	return Index != INDEX_NONE;
}

bool ULandforgeTracker::PickIcon(FVector2D ScreenPosition, double Radius, FLandforgeIcon& Icon, AActor*& Actor) const
{
	const FLandforgeContactTable& Known = GetTable();
	const FVector2f At(ScreenPosition);
	size_t Found = Known.Count();
	if (Landforge::Tracker::IsUsable())
	{
		Landforge::SucceededOrLog(lf_icons_pick(Known.Icons.GetData(), Known.Count(), At.X, At.Y, static_cast<float>(Radius), &Found));
	}
	const int32 Index = static_cast<int32>(Found);
	const bool bFound = Index < Known.Num();
	Icon = bFound ? Landforge::Tracker::FromLibrary(Known.Icons[Index], Known.GetId(Index)) : FLandforgeIcon();
	Actor = bFound ? Known.Details[Index].Actor.Get() : nullptr;
	return bFound;
}
