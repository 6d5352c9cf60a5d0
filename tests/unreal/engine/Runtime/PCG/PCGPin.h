#pragma once

#include "CoreMinimal.h"

// Seen in: LandscapeCombinator, public callers
enum class EPCGDataType
{
	Point,
	Spline,
	Spatial
};
struct FPCGPinProperties
{
	FPCGPinProperties(const FName& InLabel, EPCGDataType) : Label(InLabel) {}
	FName Label;
};
namespace PCGPinConstants
{
inline const FName DefaultInputLabel = u"In", DefaultOutputLabel = u"Out";
}
