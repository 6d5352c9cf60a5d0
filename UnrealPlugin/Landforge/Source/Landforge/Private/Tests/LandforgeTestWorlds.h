// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeBake.h"
#include "LandforgeCalls.h"
#include "LandforgeWorld.h"

#if WITH_DEV_AUTOMATION_TESTS

namespace Landforge::TestWorlds
{
/** 1890 m from west to east and 1260 m from north to south, in cells of 10 m: three collision chunks by two. */
inline const FIntPoint PeakMapSize(190, 127);

/** The summit of a cone 400 m across, in the north-east of a plain that slopes into the sea in the west. */
inline const FVector PeakSummit(150000.0, 30000.0, 33000.0);

inline ULandforgeWorld* Bake(const FLandforgeBakeRequest& Request)
{
	const TSharedRef<FLandforgeBake> Running = FLandforgeBake::Start(Request);
	if (Running->Wait() != ELandforgeBakeState::Done)
	{
		UE_LOG(LogLandforge, Error, TEXT("%s"), *Running->GetError());
	}
	return ULandforgeWorld::Create(Running->GetResult());
}

/** Null, with an error in the log, if the bake fails. */
inline ULandforgeWorld* BakePeak()
{
	FLandforgeBakeRequest Request;
	Request.RecipeToml = TEXT("size = \"190x127\"\n[heightmap]\ncell_m = 10\nrepair = false\n");
	FLandforgeBakeImage& Heights = Request.Images.Add(TEXT("heightmap.file"));
	Heights.Format = LF_PIXELS_F32;
	Heights.Width = PeakMapSize.X;
	for (int32 Y = 0; Y < PeakMapSize.Y; ++Y)
	{
		for (int32 X = 0; X < PeakMapSize.X; ++X)
		{
			const double ConeM = 300.0 - 1.5 * FVector::Dist2D(FVector(X, Y, 0.0) * 10.0, PeakSummit / CmPerM);
			const float HeightM = static_cast<float>(0.25 * (X - 30) + FMath::Max(ConeM, 0.0));
			Heights.Pixels.Append(reinterpret_cast<const uint8*>(&HeightM), static_cast<int32>(sizeof(HeightM)));
		}
	}
	return Bake(Request);
}
}

#endif
