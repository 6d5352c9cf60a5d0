#pragma once

#include "Containers/Array.h"

// Seen in: Cesium, VibeUE
template <class K, class V>
struct TPair
{
	TPair() = default;
	TPair(K InKey, V InValue) : Key(std::move(InKey)), Value(std::move(InValue)) {}
	K Key{};
	V Value{};
};

// Seen in: Cesium, VibeUE, RealtimeMesh
template <class K, class V>
class TMap
{
public:
	int32 Num() const { return Pairs.Num(); }
	bool IsEmpty() const { return Pairs.IsEmpty(); }
	void Reserve(int32 Count) { Pairs.Reserve(Count); }
	void Reset()
	{
		Pairs.Reset();
		Slots.clear();
	}
	void Empty() { Reset(); }
	V* Find(const K& Key)
	{
		const int32 Index = IndexOf(Key);
		return Index < 0 ? nullptr : &Pairs[Index].Value;
	}
	const V* Find(const K& Key) const { return const_cast<TMap*>(this)->Find(Key); }
	V FindRef(const K& Key) const
	{
		const V* Found = Find(Key);
		return Found ? *Found : V();
	}
	V& FindChecked(const K& Key)
	{
		V* Found = Find(Key);
		check(Found);
		return *Found;
	}
	V& operator[](const K& Key) { return FindChecked(Key); }
	const V& operator[](const K& Key) const { return const_cast<TMap*>(this)->FindChecked(Key); }
	bool Contains(const K& Key) const { return IndexOf(Key) >= 0; }
	V& FindOrAdd(const K& Key)
	{
		V* Found = Find(Key);
		return Found ? *Found : Add(Key);
	}
	V& Add(const K& Key) { return Add(Key, V()); }
	V& Add(const K& Key, V Value)
	{
		if (V* Found = Find(Key))
			return *Found = std::move(Value);
		Slots.emplace(GetTypeHash(Key), Pairs.Num());
		return Pairs.Emplace_GetRef(Key, std::move(Value)).Value;
	}
	int32 Remove(const K& Key)
	{
		const int32 Index = IndexOf(Key);
		if (Index < 0)
			return 0;
		Slots.erase(SlotOf(Index));
		if (Index != Num() - 1)
			SlotOf(Num() - 1)->second = Index;
		Pairs.RemoveAtSwap(Index);
		return 1;
	}
	bool RemoveAndCopyValue(const K& Key, V& Out)
	{
		V* Found = Find(Key);
		if (Found)
			Out = std::move(*Found);
		return Remove(Key) > 0;
	}
	void GenerateKeyArray(TArray<K>& Out) const
	{
		Out.Reset();
		for (const auto& Pair : Pairs)
			Out.Add(Pair.Key);
	}
	void GenerateValueArray(TArray<V>& Out) const
	{
		Out.Reset();
		for (const auto& Pair : Pairs)
			Out.Add(Pair.Value);
	}
	int32 GetKeys(TArray<K>& Out) const
	{
		GenerateKeyArray(Out);
		return Out.Num();
	}
	auto begin() { return Pairs.begin(); }
	auto end() { return Pairs.end(); }
	auto begin() const { return Pairs.begin(); }
	auto end() const { return Pairs.end(); }

	// Seen in: Cesium, RealtimeMesh
	struct TIterator
	{
		explicit operator bool() const { return Index < Map.Num(); }
		TIterator& operator++()
		{
			++Index;
			return *this;
		}
		TPair<K, V>* operator->() const { return &Map.Pairs[Index]; }
		const K& Key() const { return Map.Pairs[Index].Key; }
		V& Value() const { return Map.Pairs[Index].Value; }
		void RemoveCurrent()
		{
			Map.Remove(K(Key()));
			--Index;
		}
		TMap& Map;
		int32 Index;
	};
	TIterator CreateIterator() { return {*this, 0}; }

private:
	int32 IndexOf(const K& Key) const
	{
		for (auto [Slot, End] = Slots.equal_range(GetTypeHash(Key)); Slot != End; ++Slot)
			if (Pairs[Slot->second].Key == Key)
				return Slot->second;
		return INDEX_NONE;
	}
	auto SlotOf(int32 Index)
	{
		auto Slot = Slots.equal_range(GetTypeHash(Pairs[Index].Key)).first;
		while (Slot->second != Index)
			++Slot;
		return Slot;
	}
	TArray<TPair<K, V>> Pairs;
	std::unordered_multimap<uint32, int32> Slots;
};

// Seen in: Cesium, VibeUE
template <class T>
class TSet
{
public:
	int32 Num() const { return Items.Num(); }
	bool IsEmpty() const { return Items.IsEmpty(); }
	void Reset()
	{
		Items.Reset();
		Known.Reset();
	}
	void Empty() { Reset(); }
	bool Contains(const T& Item) const { return Known.Contains(Item); }
	void Add(const T& Item, bool* bAlreadyInSet = nullptr)
	{
		if (bAlreadyInSet)
			*bAlreadyInSet = Contains(Item);
		if (!Contains(Item))
		{
			Known.Add(Item);
			Items.Add(Item);
		}
	}
	int32 Remove(const T& Item)
	{
		Items.Remove(Item);
		return Known.Remove(Item);
	}
	TArray<T> Array() const { return Items; }
	auto begin() const { return Items.begin(); }
	auto end() const { return Items.end(); }

private:
	TArray<T> Items;
	TMap<T, bool> Known;
};
