#pragma once

#include "Engine/World.h"
#include "Landscape.h"

#if !UE_VERSION_OLDER_THAN(5, 7, 0)
namespace UE::Landscape
{
// Seen in: public callers. It may have come with 5.6.
enum class EBuildFlags : uint8
{
	None
};
}
#endif

// Seen in: Gaea2Unreal, VibeUE, public callers
class ULandscapeSubsystem : public UObject
{
	STAND_IN_CLASS(ULandscapeSubsystem, UObject)
	bool IsGridBased() const { return GetWorld()->GetWorldPartition() != nullptr; }
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	void BuildNanite(TArrayView<ALandscapeProxy*> Proxies, bool)
#else
	void BuildNanite(UE::Landscape::EBuildFlags, TArrayView<ALandscapeProxy*> Proxies)
#endif
	{
		for (ALandscapeProxy* Proxy : Proxies)
			Proxy->StandInNaniteBuilt = Proxy->StandInLandscape->StandInNanite && Proxy->StandInLandscape->IsUpToDate();
	}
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
