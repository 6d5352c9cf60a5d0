// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeCalls.h"
#include "LandforgeModule.h"
#include "LandforgeTrackerTypes.h"

/** Between Unreal's units and signs and the library's. */
namespace Landforge::Tracker
{
inline LfVector ToLibrary(const FVector& Vector)
{
	return {Vector.X, Vector.Y, Vector.Z};
}

LfMatrix ToLibrary(const FMatrix& Matrix);
FMatrix FromLibrary(const LfMatrix& Matrix);
LfSpace ToLibrary(const FLandforgeSpace& Space);
LfCamera ToLibrary(const FLandforgeView& View);
LfFrame ToLibrary(const FLandforgeTrackerSettings& Settings, double Now);
LfContact ToLibrary(const FLandforgeContact& Contact, double Now);
FLandforgeIcon FromLibrary(const LfIcon& Icon, int64 Id);

/** The library's angles are radians counter-clockwise, and Unreal's are degrees clockwise. */
inline double ToAngle(double Rotation)
{
	return -FMath::RadiansToDegrees(Rotation);
}

inline LfRotation ToRotation(double Angle)
{
	return {-FMath::DegreesToRadians(Angle), 1};
}

/** False, with a warning, for an archive of another version. */
bool IsUsable();
}
