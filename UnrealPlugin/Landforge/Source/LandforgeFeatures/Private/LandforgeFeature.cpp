// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeFeature.h"

#include "Components/SplineComponent.h"
#include "ProceduralMeshComponent.h"

ALandforgeFeature::ALandforgeFeature()
{
	Spline = CreateDefaultSubobject<USplineComponent>(TEXT("Spline"));
	SetRootComponent(Spline);

	Surface = CreateDefaultSubobject<UProceduralMeshComponent>(TEXT("Surface"));
	Surface->SetupAttachment(Spline);
	Surface->SetCollisionProfileName(TEXT("NoCollision"));
	Surface->SetCastShadow(false);
}
