#pragma once

#include "Editor.h"

// Seen in: public callers
class ITransaction
{
};

// Seen in: VibeUE, LandscapeCombinator. Steps are counted, and cannot be undone.
class FScopedTransaction
{
public:
	explicit FScopedTransaction(const FText&) : Outer(std::exchange(GUndo, &Transaction)) { GEditor->StandInUndoSteps += !Outer; }
	~FScopedTransaction() { GUndo = Outer; }
	UE_NONCOPYABLE(FScopedTransaction)

private:
	ITransaction Transaction;
	ITransaction* Outer;
};
