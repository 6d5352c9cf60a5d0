#pragma once

#include "Widgets/SWidget.h"

namespace StandIn
{
template <class Self>
struct TWidgetArguments
{
	Self& ToolTipText(const FText&) { return Me(); }
	Self& IsEnabled_Lambda(TFunction<bool()> Test)
	{
		StandInState.IsEnabled = Test;
		return Me();
	}
	SWidget::FStandInState StandInState;

protected:
	Self& Me() { return static_cast<Self&>(*this); }
	Self& With(const TSharedRef<SWidget>& Child)
	{
		StandInState.Children.Add(Child);
		return Me();
	}
};

template <class Self>
struct TSlot
{
	Self& operator[](const TSharedRef<SWidget>& Child)
	{
		if (Owner)
			Owner->StandInState.Children.Add(Child);
		Content = Child;
		return static_cast<Self&>(*this);
	}
	SWidget* Owner = nullptr;
	TSharedPtr<SWidget> Content;
};

template <class T>
struct TDeclaration
{
	TSharedRef<T> operator<<=(const typename T::FArguments& Arguments) const
	{
		const TSharedRef<T> Widget = MakeShared<T>();
		Widget->StandInState = Arguments.StandInState;
		if constexpr (requires { Widget->Construct(Arguments); })
			Widget->Construct(Arguments);
		return Widget;
	}
};
}

// Seen in: Cesium, Gaea2Unreal
#define SLATE_BEGIN_ARGS(Widget)                                                                                                                               \
public:                                                                                                                                                        \
	struct FArguments : StandIn::TWidgetArguments<FArguments>                                                                                                  \
	{                                                                                                                                                          \
		FArguments()
#define SLATE_END_ARGS()                                                                                                                                       \
	}                                                                                                                                                          \
	;
#define SNew(Widget) StandIn::TDeclaration<Widget>() <<= Widget::FArguments()
