import { createHashRouter } from "react-router";
import { Loading } from "../components/States";
import { routes as batches } from "../screens/batches/routes";
import { routes as charters } from "../screens/charters/routes";
import { routes as overview } from "../screens/overview/routes";
import { routes as queue } from "../screens/queue/routes";
import { routes as review } from "../screens/review/routes";
import { routes as runs } from "../screens/runs/routes";
import { routes as settings } from "../screens/settings/routes";
import { Crashed, NotFound, RequireRole } from "./Fallbacks";
import { Gate } from "./Gate";

export const router = createHashRouter([
  {
    element: <Gate />,
    errorElement: <Crashed />,
    hydrateFallbackElement: <Loading />,
    children: [
      {
        errorElement: <Crashed />,
        children: [
          ...review,
          ...runs,
          ...batches,
          ...charters,
          ...settings,
          { element: <RequireRole needed="moderator" />, children: [...queue, ...overview] },
          { path: "*", element: <NotFound /> },
        ],
      },
    ],
  },
]);
