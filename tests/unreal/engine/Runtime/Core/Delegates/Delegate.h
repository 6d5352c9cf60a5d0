#pragma once

#include "Containers/Array.h"
#include "Templates/Function.h"
#include "Templates/SharedPointer.h"

class UObject;
namespace StandIn
{
bool IsAlive(const UObject* Object);
}

// Seen in: Cesium, VibeUE
class FDelegateHandle
{
public:
	bool IsValid() const { return StandInId != 0; }
	void Reset() { StandInId = 0; }
	int32 StandInId = 0;
};

template <class S>
class TDelegate;

// Seen in: Cesium, VibeUE, RealtimeMesh
template <class R, class... A>
class TDelegate<R(A...)>
{
public:
	template <class F>
	static TDelegate CreateLambda(F Callable)
	{
		TDelegate Made;
		Made.Call = std::move(Callable);
		return Made;
	}
	template <class F>
	static TDelegate CreateStatic(F* Function)
	{
		return CreateLambda(Function);
	}
	template <class T, class M, class... P>
	static TDelegate CreateRaw(T* Object, M Method, P... Payload)
	{
		TDelegate Made = CreateLambda([=](A... Arguments) -> R { return (Object->*Method)(Arguments..., Payload...); });
		Made.StandInOwner = Object;
		return Made;
	}
	template <class T, class M, class... P>
	static TDelegate CreateUObject(T* Object, M Method, P... Payload)
	{
		TDelegate Made = CreateRaw(Object, Method, Payload...);
		Made.Alive = [Object] { return StandIn::IsAlive(Object); };
		return Made;
	}
	template <class T, class M, class... P>
	static TDelegate CreateSP(T* Object, M Method, P... Payload)
	{
		TDelegate Made = CreateRaw(Object, Method, Payload...);
		Made.Alive = [Weak = Object->weak_from_this()] { return !Weak.expired(); };
		return Made;
	}
	template <class F>
	static TDelegate CreateWeakLambda(const UObject* Object, F Callable)
	{
		TDelegate Made = CreateLambda(std::move(Callable));
		Made.StandInOwner = Object;
		Made.Alive = [Object] { return StandIn::IsAlive(Object); };
		return Made;
	}
	template <class F>
	void BindLambda(F Callable)
	{
		*this = CreateLambda(std::move(Callable));
	}
	template <class T, class M>
	void BindUObject(T* Object, M Method)
	{
		*this = CreateUObject(Object, Method);
	}
	void Unbind() { *this = {}; }
	bool IsBound() const { return Call && (!Alive || Alive()); }
	R Execute(A... Arguments) const
	{
		check(IsBound());
		return Call(Arguments...);
	}
	bool ExecuteIfBound(A... Arguments) const { return IsBound() && (Call(Arguments...), true); }
	const void* StandInOwner = nullptr;
	int32 StandInId = 0;

private:
	TFunction<R(A...)> Call;
	TFunction<bool()> Alive;
};

namespace StandIn
{
template <class... A>
class TListeners
{
public:
	void Broadcast(A... Arguments) const
	{
		for (const auto& Each : TArray<TDelegate<void(A...)>>(Listeners))
			Each.ExecuteIfBound(Arguments...);
	}
	bool IsBound() const { return !Listeners.IsEmpty(); }
	void Clear() { Listeners.Reset(); }
	void RemoveAll(const void* Owner)
	{
		Listeners.RemoveAll([&](const auto& Each) { return Each.StandInOwner == Owner; });
	}

protected:
	TArray<TDelegate<void(A...)>> Listeners;
};

template <class... A>
class TDynamicListeners : public TListeners<A...>
{
public:
	template <class F>
	void StandInAdd(F Callable)
	{
		this->Listeners.Add(TDelegate<void(A...)>::CreateLambda(Callable));
	}
	template <class T>
	void AddDynamic(T* Object, void (T::*Method)(A...))
	{
		this->Listeners.Add(TDelegate<void(A...)>::CreateUObject(Object, Method));
	}
	template <class T>
	void RemoveDynamic(T* Object, void (T::*)(A...))
	{
		this->RemoveAll(Object);
	}
};
}

template <class S>
class TMulticastDelegate;

// Seen in: Cesium, VibeUE, RealtimeMesh
template <class... A>
class TMulticastDelegate<void(A...)> : public StandIn::TListeners<A...>
{
public:
	using FDelegate = TDelegate<void(A...)>;
	FDelegateHandle Add(FDelegate Listener)
	{
		Listener.StandInId = ++LastId;
		this->Listeners.Add(Listener);
		return {LastId};
	}
	template <class F>
	FDelegateHandle AddLambda(F Callable)
	{
		return Add(FDelegate::CreateLambda(Callable));
	}
	template <class F>
	FDelegateHandle AddStatic(F* Function)
	{
		return Add(FDelegate::CreateStatic(Function));
	}
	template <class F>
	FDelegateHandle AddWeakLambda(const UObject* Object, F Callable)
	{
		return Add(FDelegate::CreateWeakLambda(Object, Callable));
	}
	template <class T, class M>
	FDelegateHandle AddRaw(T* Object, M Method)
	{
		return Add(FDelegate::CreateRaw(Object, Method));
	}
	template <class T, class M>
	FDelegateHandle AddSP(T* Object, M Method)
	{
		return Add(FDelegate::CreateSP(Object, Method));
	}
	template <class T, class M>
	FDelegateHandle AddUObject(T* Object, M Method)
	{
		return Add(FDelegate::CreateUObject(Object, Method));
	}
	bool Remove(FDelegateHandle Handle)
	{
		return this->Listeners.RemoveAll([&](const FDelegate& Each) { return Each.StandInId == Handle.StandInId; }) > 0;
	}

private:
	int32 LastId = 0;
};
using FSimpleDelegate = TDelegate<void()>;
using FSimpleMulticastDelegate = TMulticastDelegate<void()>;

// Seen in: Cesium, VibeUE
#define DECLARE_DELEGATE(Name) using Name = TDelegate<void()>
#define DECLARE_DELEGATE_OneParam(Name, A) using Name = TDelegate<void(A)>
#define DECLARE_DELEGATE_TwoParams(Name, A, B) using Name = TDelegate<void(A, B)>
#define DECLARE_MULTICAST_DELEGATE(Name) using Name = TMulticastDelegate<void()>
#define DECLARE_MULTICAST_DELEGATE_OneParam(Name, A) using Name = TMulticastDelegate<void(A)>
#define DECLARE_MULTICAST_DELEGATE_TwoParams(Name, A, B) using Name = TMulticastDelegate<void(A, B)>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name)                                                                                                               \
	class Name : public StandIn::TDynamicListeners<>                                                                                                           \
	{                                                                                                                                                          \
	}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, A, a)                                                                                                \
	class Name : public StandIn::TDynamicListeners<A>                                                                                                          \
	{                                                                                                                                                          \
	}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, a, B, b)                                                                                         \
	class Name : public StandIn::TDynamicListeners<A, B>                                                                                                       \
	{                                                                                                                                                          \
	}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(Name, A, a, B, b, C, c)                                                                                 \
	class Name : public StandIn::TDynamicListeners<A, B, C>                                                                                                    \
	{                                                                                                                                                          \
	}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(Name, A, a, B, b, C, c, D, d)                                                                            \
	class Name : public StandIn::TDynamicListeners<A, B, C, D>                                                                                                 \
	{                                                                                                                                                          \
	}
