// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Editor.h"
#include "ScopedTransaction.h"

/** One undo step, or for a landscape that is too large, an end to the undo history that it would make wrong. */
class FLandforgeUndoStep
{
public:
	/** Undo keeps a copy of every height and weight texture, which beyond this runs to gigabytes. */
	static bool CanUndo(FIntPoint Size) { return static_cast<int64>(Size.X) * Size.Y <= 4033 * 4033; }

	FLandforgeUndoStep(const FText& Name, FIntPoint Size)
	{
		if (CanUndo(Size))
		{
			Transaction = MakeUnique<FScopedTransaction>(Name);
		}
		else
		{
			GEditor->ResetTransaction(Name);
		}
	}

private:
	TUniquePtr<FScopedTransaction> Transaction;
};
