#pragma once

#include "CoreMinimal.h"

// Seen in: Epic API latest, public callers (SActorCanvas.cpp)
struct FSceneViewProjectionData
{
	FMatrix ComputeViewProjectionMatrix() const { return StandInViewProjection; }
	const FIntRect& GetConstrainedViewRect() const { return StandInRect; }
	FVector ViewOrigin;
	FMatrix StandInViewProjection;
	FIntRect StandInRect;
};
