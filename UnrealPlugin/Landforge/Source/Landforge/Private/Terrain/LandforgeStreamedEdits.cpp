// Copyright the Landforge authors. MIT OR Apache-2.0.

// The changes that players make to streamed ground, on a server and on its clients.

#include "LandforgeStreamedTerrain.h"
#include "Terrain/LandforgeStream.h"

namespace Landforge::EditKinds
{
constexpr uint8 Raise = 0;
constexpr uint8 Lower = 1;
constexpr uint8 Level = 2;
constexpr uint8 Smooth = 3;
constexpr uint8 Paint = 4;
}

FLandforgeOutcome ALandforgeStreamedTerrain::RaiseGround(FVector Location, double Radius, double Height)
{
	return AddEdit(Landforge::EditKinds::Raise, Location, Radius, Height, FString());
}

FLandforgeOutcome ALandforgeStreamedTerrain::LowerGround(FVector Location, double Radius, double Depth)
{
	return AddEdit(Landforge::EditKinds::Lower, Location, Radius, Depth, FString());
}

FLandforgeOutcome ALandforgeStreamedTerrain::LevelGround(FVector Location, double Radius)
{
	return AddEdit(Landforge::EditKinds::Level, Location, Radius, Location.Z - GetActorLocation().Z, FString());
}

FLandforgeOutcome ALandforgeStreamedTerrain::SmoothGround(FVector Location, double Radius)
{
	return AddEdit(Landforge::EditKinds::Smooth, Location, Radius, 0.0, FString());
}

FLandforgeOutcome ALandforgeStreamedTerrain::PaintGround(FVector Location, const FString& Layer, double Radius)
{
	return AddEdit(Landforge::EditKinds::Paint, Location, Radius, 0.0, Layer);
}

FLandforgeOutcome ALandforgeStreamedTerrain::AddEdit(uint8 Kind, const FVector& Location, double Radius, double Height, const FString& Layer)
{
	constexpr double MostCm = 1.0e9;
	const FVector Position = Location - GetActorLocation();
	const FVector Lengths(Radius, Height, 0.0);
	if (Position.ContainsNaN() || Lengths.ContainsNaN() || Position.Size() > MostCm || Lengths.Size() > MostCm)
	{
		return Landforge::OutcomeOf(TEXT("an edit's location and lengths must be numbers within 10,000 km"));
	}
	FLandforgeGroundEdit Edit;
	Edit.Kind = Kind;
	Edit.X = FMath::RoundToInt32(Position.X);
	Edit.Y = FMath::RoundToInt32(Position.Y);
	Edit.Radius = FMath::RoundToInt32(Radius);
	Edit.Height = FMath::RoundToInt32(Height);
	Edit.Layer = Layer;
	return AddEdits({Edit});
}

TArray<FLandforgeGroundEdit> ALandforgeStreamedTerrain::GetEdits() const
{
	return Edits;
}

FLandforgeOutcome ALandforgeStreamedTerrain::AddEdits(const TArray<FLandforgeGroundEdit>& NewEdits)
{
	// A late joiner gets the actor's properties in one bunch of at most 64 KB.
	constexpr int32 MostReplicatedEdits = 1000;
	if (!HasAuthority() || !bPlaying)
	{
		return Landforge::OutcomeOf(TEXT("only the server can edit the ground, once play has begun"));
	}
	// The call may come from a Blueprint's Begin Play.
	StartStream();
	if (!Stream.IsValid())
	{
		return Landforge::OutcomeOf(TEXT("the terrain streams no ground"));
	}
	if (GetNetMode() != NM_Standalone && Edits.Num() + NewEdits.Num() > MostReplicatedEdits)
	{
		return Landforge::OutcomeOf(FString::Printf(TEXT("a networked game can have at most %d edits"), MostReplicatedEdits));
	}
	FString Reason;
	if (!Stream->AddEdits(NewEdits, Reason))
	{
		return Landforge::OutcomeOf(Reason);
	}
	for (FLandforgeGroundEdit Edit : NewEdits)
	{
		Edit.Checksum = Edit.ComputeChecksum();
		Edits.Add(Edit);
	}
	FollowedEditCount = Edits.Num();
	ForceNetUpdate();
	return Landforge::OutcomeOf();
}

/** Their order counts, so an edit that has not arrived whole holds up those behind it. */
void ALandforgeStreamedTerrain::FollowServersEdits()
{
	if (!Stream.IsValid() || bFailed)
	{
		return;
	}
	TArray<FLandforgeGroundEdit> Arrived;
	while (FollowedEditCount < Edits.Num() && Edits[FollowedEditCount].Checksum == Edits[FollowedEditCount].ComputeChecksum())
	{
		Arrived.Add(Edits[FollowedEditCount++]);
	}
	FString Reason;
	if (!Arrived.IsEmpty() && !Stream->AddEdits(Arrived, Reason))
	{
		Fail(Reason);
	}
}
