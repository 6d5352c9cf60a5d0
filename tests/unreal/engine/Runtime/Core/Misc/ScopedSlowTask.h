#pragma once

#include "CoreMinimal.h"

// Seen in: Gaea2Unreal, public callers
struct FScopedSlowTask
{
	FScopedSlowTask(float Work, const FText&) : Left(Work) {}
	void MakeDialog(bool) {}
	void EnterProgressFrame(float Work) { check((Left -= Work) > -1e-3f); }
	bool ShouldCancel() const { return StandInCancels; }
	static inline bool StandInCancels = false;

private:
	float Left;
};
