#pragma once

#include "UObject/Object.h"

class FViewport;

// Seen in: public callers (SActorCanvas.cpp)
class UGameViewportClient : public UObject
{
	STAND_IN_CLASS(UGameViewportClient, UObject)
	FViewport* Viewport = reinterpret_cast<FViewport*>(this);
};
