#pragma once

#include "CoreMinimal.h"

// Seen in: Cesium, LandscapeCombinator
namespace EAppMsgType
{
enum Type
{
	Ok,
	YesNo
};
}
namespace EAppReturnType
{
enum Type
{
	No,
	Yes
};
}

// Seen in: Cesium, LandscapeCombinator
struct FMessageDialog
{
	/** Takes the last of the answers; a question that the test did not expect stops it. */
	static EAppReturnType::Type Open(EAppMsgType::Type, const FText&) { return StandInAnswers.Pop(); }
	static inline TArray<EAppReturnType::Type> StandInAnswers;
};
