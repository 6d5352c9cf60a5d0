// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Containers/Ticker.h"
#include "Tab/LandforgeTabState.h"
#include "UObject/StrongObjectPtr.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "Widgets/DeclarativeSyntaxSupport.h"
#include "Widgets/SCompoundWidget.h"

class IDetailsView;
class ULandforgeRecipe;

/** The recipe on the left; the preview, the buttons and the landscape's options on the right. */
class SLandforgeTab : public SCompoundWidget
{
public:
	SLATE_BEGIN_ARGS(SLandforgeTab) {}
	SLATE_END_ARGS()

	void Construct(const FArguments& InArgs);
	virtual ~SLandforgeTab() override;

private:
	/** Shows the state's recipe. */
	bool Update(float DeltaSeconds);

	TSharedRef<SWidget> MakeButtons();
	TSharedRef<SWidget> MakePreviewPane(const TSharedRef<IDetailsView>& OptionsView);

	TStrongObjectPtr<ULandforgeTabState> State;
	TSharedPtr<IDetailsView> RecipeView;
	TWeakObjectPtr<ULandforgeRecipe> ShownRecipe;
	FTSTicker::FDelegateHandle UpdateHandle;
};
