#pragma once

#include "CoreMinimal.h"

namespace UE::Cook
{
// Seen in: Epic API 5.5, public callers
class FCookDependency
{
public:
	static FCookDependency File(const FString& Name) { return {Name}; }
	static FCookDependency Package(FName Name) { return {Name.ToString()}; }
	FString StandInName;
};
}
