#pragma once

#include "Editor.h"

// Seen in: VibeUE, LandscapeCombinator. Steps are counted, and cannot be undone.
class FScopedTransaction
{
public:
	explicit FScopedTransaction(const FText&) { GEditor->StandInUndoSteps += GEditor->StandInOpenTransactions++ == 0; }
	~FScopedTransaction() { --GEditor->StandInOpenTransactions; }
	UE_NONCOPYABLE(FScopedTransaction)
};
