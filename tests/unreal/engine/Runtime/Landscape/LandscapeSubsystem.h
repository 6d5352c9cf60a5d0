#pragma once

#include "Engine/World.h"
#include "Landscape.h"

// Seen in: Gaea2Unreal, VibeUE
class ULandscapeSubsystem : public UObject
{
	STAND_IN_CLASS(ULandscapeSubsystem, UObject)
	bool IsGridBased() const { return GetWorld()->GetWorldPartition() != nullptr; }
	void ChangeGridSize(ULandscapeInfo* Info, uint32 Components)
	{
		ALandscape* Landscape = Info->StandInLandscape;
		const FIntPoint End = Landscape->StandInRect.Max;
		const int32 Step = int32(Components) * Landscape->ComponentSizeQuads;
		Info->StandInProxies.Reset();
		for (int32 Y = 0; Y < End.Y; Y += Step)
			for (int32 X = 0; X < End.X; X += Step)
			{
				ALandscapeProxy* Proxy = Info->StandInProxies.Add_GetRef(GetWorld()->SpawnActor<ALandscapeProxy>());
				Proxy->StandInLandscape = Landscape;
				Proxy->ComponentSizeQuads = Landscape->ComponentSizeQuads;
				Proxy->StandInRect = {X, Y, std::min(X + Step, End.X), std::min(Y + Step, End.Y)};
			}
	}
};
