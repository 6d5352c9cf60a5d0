#pragma once

#include "GameFramework/Actor.h"

// Seen in: public callers
class APlayerStart : public AActor
{
	STAND_IN_REFLECTED(APlayerStart, AActor)
	APlayerStart() { RootComponent = CreateDefaultSubobject<USceneComponent>(u"Capsule"); }
};
