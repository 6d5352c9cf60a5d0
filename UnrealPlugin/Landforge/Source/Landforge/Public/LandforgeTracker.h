// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "LandforgeTrackerTypes.h"
#include "UObject/Object.h"
#include "LandforgeTracker.generated.h"

class AActor;
class FLandforgeContactTable;
class ULandforgeWorld;

/**
 * Holds any number of contacts, and works out all their icons in one call a frame. The tracker widget has one and
 * drives it; create your own to draw the icons yourself. Its clock is the level's, so contacts stop while the game is
 * paused.
 */
UCLASS(BlueprintType)
class LANDFORGE_API ULandforgeTracker : public UObject
{
	GENERATED_BODY()

public:
	/** Keep it in a variable. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker", meta = (WorldContext = "WorldContextObject"))
	static ULandforgeTracker* CreateTracker(UObject* WorldContextObject);

	/** Adds the contacts whose ids are new, and replaces the reports of the others. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker")
	void ReportContacts(const TArray<FLandforgeContact>& Contacts);

	/** Report Contacts, and removes every contact that is not in the array. Actors stay. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker")
	void SetContacts(const TArray<FLandforgeContact>& Contacts);

	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker")
	void RemoveContacts(const TArray<int64>& Ids);

	UFUNCTION(BlueprintPure, Category = "Landforge|Tracker")
	int32 GetContactCount() const;

	/**
	 * Before Update Icons, moves the contacts that are On Ground up or down onto it. They keep that step until their next turn.
	 * @param World If set, its ground serves on its map, at no trace. Elsewhere the level is traced from 10 km above.
	 * @param MaxTraces The most that one call makes. The contacts take turns.
	 */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker", meta = (AutoCreateRefTerm = "Space,Settings", ReturnDisplayName = "Succeeded"))
	bool StandOnGround(const FLandforgeSpace& Space, const FLandforgeView& View, const FLandforgeTrackerSettings& Settings, const ULandforgeWorld* World,
		int32 MaxTraces = 100, ECollisionChannel Channel = ECC_Visibility);

	/** Works out every icon for this frame. If the space, view or settings are unusable it warns, and no icon is valid. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker", meta = (AutoCreateRefTerm = "Space,Settings", ReturnDisplayName = "Succeeded"))
	bool UpdateIcons(const FLandforgeSpace& Space, const FLandforgeView& View, const FLandforgeTrackerSettings& Settings);

	/**
	 * Straight after Update Icons, hides the icons that a baked world's ground is in front of.
	 * @param Clearance Contacts and the camera count as at least this many centimetres above the ground.
	 * @param MaxTests The most lines of sight that one call tests. The icons take turns, and new ones wait unseen.
	 */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker", meta = (ReturnDisplayName = "Succeeded"))
	bool HideBehindTerrain(const ULandforgeWorld* World, double Clearance = 200.0, int32 MaxTests = 1000);

	/**
	 * In place of Hide Behind Terrain, hides the icons that anything with collision is in front of. No actor hides its own.
	 * @param Ignored It hides nothing: the player's pawn, say.
	 * @param Clearance Each line ends this many centimetres above its contact.
	 * @param MaxTraces The most that one call makes. The icons take turns, and new ones wait unseen.
	 */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker", meta = (ReturnDisplayName = "Succeeded"))
	bool HideBehindLevel(const AActor* Ignored, double Clearance = 200.0, int32 MaxTraces = 100, ECollisionChannel Channel = ECC_Visibility);

	/** After Update Icons and any hiding, extends the trails and gives their pieces. The widget does this itself. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker", meta = (ReturnDisplayName = "Succeeded"))
	bool UpdateTrails(TArray<FLandforgeTrailSegment>& Segments);

	/** Gives a contact's label its box for Declutter Labels, from the icon's centre. The widget does this itself. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker")
	void SetLabelBox(int64 Id, FVector2D Offset, FVector2D Size);

	/** After Update Icons, sets Label Fits for the visible icons whose labels do: by priority, clear of Keep Out, without flicker. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker", meta = (AutoCreateRefTerm = "KeepOut", ReturnDisplayName = "Succeeded"))
	bool DeclutterLabels(const TArray<FBox2D>& KeepOut);

	/** The icons of the last update, in no particular order. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Landforge|Tracker")
	void GetIcons(TArray<FLandforgeIcon>& Icons, bool bOnlyVisible = true) const;

	UFUNCTION(BlueprintPure, Category = "Landforge|Tracker", meta = (ReturnDisplayName = "Found"))
	bool FindIcon(int64 Id, FLandforgeIcon& Icon) const;

	/**
	 * The visible icon nearest to a position of the viewport, within Radius.
	 * @param Actor Set if the contact is an actor's.
	 */
	UFUNCTION(BlueprintPure, Category = "Landforge|Tracker", meta = (ReturnDisplayName = "Found"))
	bool PickIcon(FVector2D ScreenPosition, double Radius, FLandforgeIcon& Icon, AActor*& Actor) const;

	/** Whether Update Icons takes in the level's actors that have a Landforge Contact component. */
	UPROPERTY(BlueprintReadWrite, Category = "Landforge|Tracker")
	bool bIncludeActors = true;

private:
	friend class ULandforgeTrackerWidget;

	FLandforgeContactTable& GetTable() const;
	double GetClock() const;
	void ReportActors();
	bool IsUpToDate(const TCHAR* Node) const;

	/** Made on first use. */
	mutable TSharedPtr<FLandforgeContactTable> Table;
};
