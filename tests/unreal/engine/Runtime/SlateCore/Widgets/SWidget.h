#pragma once

#include "CoreMinimal.h"

// Seen in: Cesium
class FReply
{
public:
	static FReply Handled() { return {}; }
};

// Seen in: Cesium. It is never drawn: it keeps what it was declared with, for tests to read and click.
class SWidget : public TSharedFromThis<SWidget>
{
public:
	virtual ~SWidget() = default;
	struct FStandInState
	{
		TArray<TSharedRef<SWidget>> Children;
		TFunction<FText()> Text;
		TFunction<bool()> IsEnabled;
		TFunction<FReply()> OnClicked;
		TFunction<const struct FSlateBrush*()> Image;
	} StandInState;
};
