import { create } from 'zustand';
import { initialView, type ViewState } from './state.ts';

/** Holds data only, so that `useView.getState()` is the whole view as JSON. Actions are functions beside it. */
export const useView = create<ViewState>(() => initialView([]));
