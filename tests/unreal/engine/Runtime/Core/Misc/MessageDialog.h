#pragma once

#include "CoreMinimal.h"

// Seen in: Cesium, LandscapeCombinator
namespace EAppMsgType
{
enum Type
{
	Ok,
	YesNo,
	YesNoCancel
};
}
namespace EAppReturnType
{
enum Type
{
	No,
	Yes,
	Cancel
};
}

// Seen in: Cesium, LandscapeCombinator
struct FMessageDialog
{
	/** Takes the last of the answers; a question that the test did not expect stops it. */
	static EAppReturnType::Type Open(EAppMsgType::Type, const FText& Question)
	{
		StandInQuestion = Question.ToString();
		return StandInAnswers.Pop();
	}
	static inline FString StandInQuestion;
	static inline TArray<EAppReturnType::Type> StandInAnswers;
};
