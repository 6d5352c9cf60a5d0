#pragma once

#include "Components/PrimitiveComponent.h"

// Seen in: public callers
class UBoxComponent : public UPrimitiveComponent
{
	STAND_IN_CLASS(UBoxComponent, UPrimitiveComponent)
	void InitBoxExtent(const FVector& InBoxExtent) { BoxExtent = InBoxExtent; }
	FVector GetUnscaledBoxExtent() const { return BoxExtent; }

private:
	FVector BoxExtent{32, 32, 32};
};
